"""Windows for an SSD1306 on I2C, gathered beforehand so that each goes in one transfer."""

from __future__ import annotations

from core.picture.canvas import FIRST_BYTE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.parts.display import Display

_BYTES = 160  # a turn of the I, with its ghost, takes about 140
_TRANSFERS = 6
_SPOILT = -1


class Tape:
    def __init__(self, display: Display) -> None:
        self._display = display
        self._bytes = bytearray(_BYTES)
        self._ends = bytearray(_TRANSFERS + 1)  # of each transfer, after a 0
        self.rewind()

    def rewind(self) -> None:
        self._count, self._pages = 0, -1

    def record(self, memory: bytearray, left: int, right: int, top: int, bottom: int) -> None:
        """In the place of `Display.send`."""
        tape, count = self._bytes, self._count
        at = self._ends[count]
        if count in (_SPOILT, _TRANSFERS) or at + 8 + (right - left + 1) * (bottom - top + 1) > _BYTES:
            self._count = _SPOILT
            return
        tape[at], tape[at + 1] = 0x00, 0x21
        tape[at + 2], tape[at + 3] = left, right
        at += 4
        if self._pages != top << 3 | bottom:  # a filled window leaves the chip at its first page again
            self._pages = top << 3 | bottom
            tape[at] = 0x22
            tape[at + 1], tape[at + 2] = top, bottom
            at += 3
        self._ends[count + 1], tape[at] = at, 0x40
        for page in range(top, bottom + 1):
            start = FIRST_BYTE + (page << 7)
            for column in range(start + left, start + right + 1):
                at += 1
                tape[at] = memory[column]
        self._ends[count + 2], self._count = at + 1, count + 2

    def play(self) -> bool:
        """False if the move didn't fit."""
        if self._count == _SPOILT:
            return False
        self._display.send_transfers(self._bytes, self._ends, self._count)
        return True
