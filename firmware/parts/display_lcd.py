"""An ST7789 colour panel on SPI. That bus has no answers, so a loose wire goes unnoticed."""

from __future__ import annotations

from time import sleep

from core.loader import load
from core.picture.colour.canvas import ColourCanvas
from core.picture.colour.well import ColouredWell
from firmware.parts import OFF

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from busio import SPI
    from digitalio import DigitalInOut
    from pwmio import PWMOut

_RESET, _SLEEP, _WAKE, _INVERT, _DARK, _SHOW = 0x01, 0x10, 0x11, 0x21, 0x28, 0x29
_ACCESS, _FORMAT, _SIXTEEN_BITS = 0x36, 0x3A, 0x05
_COLUMNS, _ROWS, _PIXELS = b"\x2a", b"\x2b", b"\x2c"
_MIRROR_BOTH, _EXCHANGE = 0xC0, 0x20  # bits of the access byte
_SHORT_SIDE, _LONG_SIDE = 240, 320  # of the chip's memory
_BACKLIGHT = (2000, 8000, 18000, 38000, 65535)  # dimmed, then each brightness
_UNKNOWN = -1
_COMMAND_GAP = 0.006  # the chip needs 5 ms after a reset, and after going to sleep or waking


class St7789:
    make_well = ColouredWell

    def __init__(
        self,
        bus: SPI,
        rotation: int,
        speed: int,
        dc: DigitalInOut,
        cs: DigitalInOut | None,
        reset: DigitalInOut | None,
        backlight: PWMOut | None,
        width: int = 240,
        height: int = 240,
        left: int = 0,
        top: int = 0,
        access: int = 0x70,
    ) -> None:
        """`left` and `top` place the glass in the chip's memory, as `access` turns it. `rotation` is 0 or 180."""
        if rotation == 180:
            across, down = (_LONG_SIDE, _SHORT_SIDE) if access & _EXCHANGE else (_SHORT_SIDE, _LONG_SIDE)
            left, top, access = across - width - left, down - height - top, access ^ _MIRROR_BOTH
        self.width, self.height, self._left, self._top, self._access = width, height, left, top, access
        self._dc, self._reset, self._backlight, self.write = dc, reset, backlight, bus.write
        self._span = bytearray(4)
        self._rows = _UNKNOWN  # as last sent: a row of `_grid` if there is one
        self._grid = b""
        self.connected = False
        self.light = OFF
        load("firmware.parts.spi_wire", "take_bus")(bus, speed, dc, cs)

    def canvas(self) -> ColourCanvas:
        return ColourCanvas(self)

    def connect(self) -> bool:
        """Set the chip up. It stays asleep, where it still takes pixels, until `set_light`."""
        load("firmware.parts.spi_wire", "pulse")(self._reset, _COMMAND_GAP)
        if not self._reset:
            self._command(_RESET)
            sleep(_COMMAND_GAP)
        self._command(_ACCESS, self._access)
        self._command(_FORMAT, _SIXTEEN_BITS)
        self._command(_INVERT)  # these panels show true colours only so
        self._rows = _UNKNOWN
        self.connected, self.light = True, OFF
        return True

    def set_light(self, light: int) -> None:
        """OFF, 0 for dimmed, or a brightness from 1 to 4."""
        if (light == OFF) != (self.light == OFF):
            self._command(_SLEEP if light == OFF else _WAKE)
            sleep(_COMMAND_GAP)
            self._command(_DARK if light == OFF else _SHOW)
        self.light = light
        if self._backlight:
            self._backlight.duty_cycle = 0 if light == OFF else _BACKLIGHT[light]

    def ping(self) -> None:
        """Nothing could answer."""

    def window(self, x: int, y: int, width: int, height: int) -> None:
        """What is written next fills this rectangle. Letters share their rows, which needn't be named again."""
        dc, write, span = self._dc, self.write, self._span
        dc.value = False
        write(_COLUMNS)
        dc.value = True
        write(_fill_span(span, x + self._left, width))
        dc.value = False
        if self._rows != y << 8 | height or self._grid:
            self._rows, self._grid = y << 8 | height, b""
            write(_ROWS)
            dc.value = True
            write(_fill_span(span, y + self._top, height))
            dc.value = False
        write(_PIXELS)
        dc.value = True

    def grid(self, xs: Sequence[int], ys: Sequence[int], size: int) -> bytes:
        firsts = [x + self._left for x in xs] + [y + self._top for y in ys]
        return b"".join([bytes(_fill_span(self._span, first, size)) for first in firsts])

    def put(self, grid: bytes, column: int, row: int, tile: bytes | bytearray) -> None:
        """A press is answered from here, so this is `window` with its sums done beforehand."""
        dc, write = self._dc, self.write
        dc.value = False
        write(_COLUMNS)
        dc.value = True
        write(grid, start=4 * column, end=4 * column + 4)
        dc.value = False
        if row != self._rows or grid is not self._grid:
            self._rows, self._grid = row, grid
            write(_ROWS)
            dc.value = True
            write(grid, start=4 * row, end=4 * row + 4)
            dc.value = False
        write(_PIXELS)
        dc.value = True
        write(tile)

    def _command(self, command: int, *arguments: int) -> None:
        self._dc.value = False
        self.write(bytes((command,)))
        self._dc.value = True
        if arguments:
            self.write(bytes(arguments))


def _fill_span(span: bytearray, first: int, count: int) -> bytearray:
    span[0], span[1] = first >> 8, first & 255
    first += count - 1
    span[2], span[3] = first >> 8, first & 255
    return span
