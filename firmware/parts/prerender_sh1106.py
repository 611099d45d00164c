"""Prerendering for an SH1106, which is sent one page at a time."""

from __future__ import annotations

from core.picture.canvas import FIRST_BYTE
from firmware.parts.prerender import BUFFER_BYTES, OVERFLOWED, Prerenderer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.parts.display_sh1106 import Sh1106

_ONE_COMMAND, _DATA = 0x80, 0x40  # control bytes: with these, a page's address and its data share a transfer


class Sh1106Prerenderer(Prerenderer):
    """Records each page of a move as one transfer."""

    _display: Sh1106

    def _record(self, memory: bytearray, left: int, right: int, top: int, bottom: int) -> None:
        buffer, start = self._buffers[self._moves - self.left_to_do], self._end
        if start == OVERFLOWED or start + (right - left + 9) * (bottom - top + 1) >= BUFFER_BYTES:
            self._end = OVERFLOWED
            return
        on_chip = left + self._display.margin
        for page in range(top, bottom + 1):
            buffer[start + 1] = buffer[start + 3] = buffer[start + 5] = _ONE_COMMAND
            buffer[start + 2] = 0xB0 | page
            buffer[start + 4] = on_chip & 15
            buffer[start + 6] = 0x10 | on_chip >> 4
            at = start + 7
            buffer[at] = _DATA
            first = FIRST_BYTE + (page << 7)
            for column in range(first + left, first + right + 1):
                at += 1
                buffer[at] = memory[column]
            buffer[start] = at + 1
            start = at + 1
        self._end = start
