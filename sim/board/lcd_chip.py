"""An ST7789 colour controller as seen from the SPI wire: bytes in, pixels out."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.Image import Image

WIDTH, HEIGHT = 240, 320  # of its memory
_RESET, _SLEEP, _WAKE, _NORMAL, _INVERT, _DARK, _SHOW = 0x01, 0x10, 0x11, 0x20, 0x21, 0x28, 0x29
_COLUMNS, _ROWS, _PIXELS, _ACCESS, _FORMAT = 0x2A, 0x2B, 0x2C, 0x36, 0x3A
_MIRROR_Y, _MIRROR_X, _EXCHANGE, _BGR = 0x80, 0x40, 0x20, 0x08
_DATA = 0x40
_SIXTEEN_BITS, _EIGHTEEN_BITS = 5, 6


@dataclass(frozen=True)
class Glass:
    """The part of the memory that shows, and how far its holder has it turned anticlockwise."""

    left: int
    top: int
    right: int
    bottom: int
    turn: int


WAVESHARE_1_3 = Glass(0, 0, 240, 240, 90)
WAVESHARE_1_14 = Glass(52, 40, 187, 280, 90)
PICOSYSTEM = Glass(0, 0, 240, 240, 0)


class Lcd:
    """Its panel, like those of our boards, shows true colours when the chip inverts them."""

    address = None  # it isn't on I2C

    def __init__(self, glass: Glass = WAVESHARE_1_3) -> None:
        self.glass = glass
        self.ram = bytearray(b"\x55\xaa" * (WIDTH * HEIGHT))  # a real one starts with noise
        self.power_on()

    def power_on(self) -> None:
        self.awake = self.showing = self.inverted = False
        self._access, self._format = 0, _EIGHTEEN_BITS
        self._spans = {_COLUMNS: (0, WIDTH - 1), _ROWS: (0, HEIGHT - 1)}
        self._command, self._pending, self._written = 0, b"", 0

    @property
    def on(self) -> bool:
        return self.awake and self.showing

    def transfer(self, payload: Sequence[int]) -> int:
        """Take bytes behind one that is 0x40 for data and 0 for commands; return how many pixels changed."""
        if payload[0] & _DATA:
            return self._take(bytes(payload[1:]))
        for command in payload[1:]:
            self._begin(command)
        return 0

    def image(self) -> Image:
        """The glass as its holder sees it."""
        from PIL import Image, ImageOps

        swapped = bytearray(len(self.ram))
        swapped[::2], swapped[1::2] = self.ram[1::2], self.ram[::2]
        order = "RGB;16" if self._access & _BGR else "BGR;16"  # Pillow names the low bits first
        image = Image.frombytes("RGB", (WIDTH, HEIGHT), bytes(swapped), "raw", order)
        glass = self.glass
        image = image.crop((glass.left, glass.top, glass.right, glass.bottom)).rotate(glass.turn, expand=True)
        if not self.on:
            return Image.new("RGB", image.size)
        return image if self.inverted else ImageOps.invert(image)

    def _begin(self, command: int) -> None:
        self._command, self._pending, self._written = command, b"", 0
        if command == _RESET:
            self.power_on()
        elif command in (_SLEEP, _WAKE):
            self.awake = command == _WAKE
        elif command in (_NORMAL, _INVERT):
            self.inverted = command == _INVERT
        elif command in (_DARK, _SHOW):
            self.showing = command == _SHOW

    def _take(self, data: bytes) -> int:
        data = self._pending = self._pending + data
        if self._command == _PIXELS:
            if self._format != _SIXTEEN_BITS:
                raise ValueError("only 16-bit pixels are modelled, and the chip hasn't been told to take them")
            whole = len(data) & ~1
            self._pending = data[whole:]
            return self._fill(data[:whole])
        if self._command in self._spans and len(data) >= 4:
            self._spans[self._command] = (data[0] << 8 | data[1], data[2] << 8 | data[3])
        elif self._command == _ACCESS and data:
            self._access = data[0]
        elif self._command == _FORMAT and data:
            self._format = data[0] & 7
        return 0

    def _fill(self, data: bytes) -> int:
        """A row of the window at a time, since a pixel at a time would take a tenth of a second a screen."""
        (left, right), (top, bottom) = self._spans[_COLUMNS], self._spans[_ROWS]
        changed = 0
        while data:
            down, across = divmod(self._written, right - left + 1)
            count = min(len(data) // 2, right - left + 1 - across)
            x, y = left + across, top + down % (bottom - top + 1)
            first, last = self._place(x, y), self._place(x + count - 1, y)
            step = (last - first) // (count - 1) if count > 1 else 2
            high, low = (slice(first + byte, _past(last + byte, step), step) for byte in (0, 1))
            old = bytes(self.ram[high]), bytes(self.ram[low])
            new = data[: 2 * count : 2], data[1 : 2 * count : 2]
            if old != new:
                changed += sum(a != c or b != d for a, b, c, d in zip(*old, *new, strict=True))
                self.ram[high], self.ram[low] = new
            data = data[2 * count :]
            self._written += count
        return changed

    def _place(self, x: int, y: int) -> int:
        """Where an address lies in `ram`."""
        if self._access & _EXCHANGE:
            x, y = y, x
        if x >= WIDTH or y >= HEIGHT:
            raise ValueError(f"a pixel at ({x}, {y}) is outside the chip's memory")
        x = WIDTH - 1 - x if self._access & _MIRROR_X else x
        y = HEIGHT - 1 - y if self._access & _MIRROR_Y else y
        return 2 * (y * WIDTH + x)


def _past(last: int, step: int) -> int | None:
    """The end of a slice that includes `last`."""
    return last + 1 if step > 0 else last - 1 if last else None
