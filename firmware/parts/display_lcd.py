"""A colour panel on SPI. That bus has no answers, so a loose wire goes unnoticed.

The ST7789, ST7735, ILI9341 and GC9107 share these commands. firmware/wiring/panels.py has what differs.

CS is raised between commands, between one row of letters and the next, and by `ping` once an update has been drawn.
That restarts the chip's count of bits, so noise on the clock wire doesn't spoil all that follows.
"""

from __future__ import annotations

from struct import pack_into
from time import sleep

from core.picture.colour.canvas import ColourCanvas
from core.picture.colour.well import ColouredWell
from firmware.clock import WRAP_MASK, ticks_ms
from firmware.parts import OFF

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from busio import SPI
    from digitalio import DigitalInOut
    from pwmio import PWMOut

    from firmware.wiring.panels import Panel

_RESET, _SLEEP, _WAKE, _DARK, _SHOW = b"\x01", b"\x10", b"\x11", b"\x28", b"\x29"
_COLUMNS, _ROWS, _PIXELS = b"\x2a", b"\x2b", b"\x2c"
_BACKLIGHT = (2000, 8000, 18000, 38000, 65535)  # dimmed, then each brightness
_NOT_SET_UP = -1
_SPAN = ">HH"  # the first and last of some columns or rows
# The chip's waits, each with 2 ms for the steps of our clock.
_BUSY_MS = 7  # from a sleep or a wake to any command
_SETTLING_MS = 122  # from a reset to any command, and between a sleep and a wake


class LcdDisplay:
    """The driver. It keeps track of time, because the chip ignores commands that follow a reset or a wake too soon."""

    make_well = ColouredWell

    def __init__(
        self,
        bus: SPI,
        panel: Panel,
        speed: int,
        dc: DigitalInOut,
        cs: DigitalInOut | None,
        reset: DigitalInOut | None,
        backlight: PWMOut | None,
    ) -> None:
        self.width, self.height, self._left, self._top = panel.width, panel.height, panel.left, panel.top
        self._set_up = panel.set_up
        self._dc, self._reset, self._backlight, self.write = dc, reset, backlight, bus.write
        self._cs = cs or dc  # with no CS pin, its pulses go to DC, where they do no harm
        self._span = bytearray(4)
        self._rows = _NOT_SET_UP  # or else those last sent, as `window` or `put` numbers them
        self._spans: bytes | bytearray | None = None  # the buffer that they came from; None while deselected
        self._changed_at = 0  # when the chip was last reset, put to sleep or woken
        self.connected = False
        self.light = OFF
        from firmware.parts.spi_wire import take_bus

        take_bus(bus, speed, dc, cs)

    def canvas(self) -> ColourCanvas:
        return ColourCanvas(self)

    def connect(self) -> bool:
        """Reset the chip. That takes it 120 ms, in which the game can load, so its set-up waits for its first use."""
        if self._reset:
            from firmware.parts.spi_wire import pulse

            pulse(self._reset)
        else:
            self._command(_RESET)
        self._changed_at, self._rows = ticks_ms(), _NOT_SET_UP
        self.connected, self.light = True, OFF
        return True

    def set_light(self, light: int) -> None:
        """Set the brightness: OFF, 0 for dimmed, or 1 to 4. While it is OFF the chip sleeps, but still takes pixels."""
        if (light == OFF) != (self.light == OFF):
            self._settle()
            self._command(_SLEEP if light == OFF else _WAKE)
            self._changed_at = ticks_ms()
            self._wait(_BUSY_MS)
            self._command(_DARK if light == OFF else _SHOW)
        self.light = light
        if self._backlight:
            self._backlight.duty_cycle = 0 if light == OFF else _BACKLIGHT[light]

    def ping(self) -> None:
        """Nothing could answer, so this only deselects the chip until the next drawing."""
        self._cs.value = True
        self._spans = None

    def window(self, x: int, y: int, width: int, height: int) -> None:
        """What is written next fills this rectangle. Letters share their rows, which needn't be named again."""
        dc, write, span = self._dc, self.write, self._span
        if self._rows != y << 9 | height or self._spans is not span:
            if self._rows == _NOT_SET_UP:
                self._settle()
            self._rows, self._spans = y << 9 | height, span
            self._cs.value = True
            self._cs.value = dc.value = False
            write(_ROWS)
            dc.value = True
            y += self._top
            pack_into(_SPAN, span, 0, y, y + height - 1)
            write(span)
        dc.value = False
        write(_COLUMNS)
        dc.value = True
        x += self._left
        pack_into(_SPAN, span, 0, x, x + width - 1)
        write(span)
        dc.value = False
        write(_PIXELS)
        dc.value = True

    def grid(self, xs: Sequence[int], ys: Sequence[int], size: int) -> bytes:
        spans, offset = b"", self._left
        for places in (xs, ys):
            for place in places:
                pack_into(_SPAN, self._span, 0, offset + place, offset + place + size - 1)
                spans += self._span
            offset = self._top
        return spans

    def put(self, grid: bytes, column: int, row: int, tile: bytes | bytearray) -> None:
        """A quicker `window` for one cell, from figures worked out beforehand. It must not be the first drawing."""
        dc, write = self._dc, self.write
        if row != self._rows or grid is not self._spans:
            if grid is not self._spans:
                self._spans = grid
                self._cs.value = False
            self._rows = row
            dc.value = False
            write(_ROWS)
            dc.value = True
            write(grid, start=4 * row, end=4 * row + 4)
        dc.value = False
        write(_COLUMNS)
        dc.value = True
        column *= 4
        write(grid, start=column, end=column + 4)
        dc.value = False
        write(_PIXELS)
        dc.value = True
        write(tile)

    def _settle(self) -> None:
        """Wait until the chip will take any command, and set it up if it has been reset."""
        self._wait(_SETTLING_MS)
        if self._rows == _NOT_SET_UP:
            self._rows = 0
            for command in self._set_up:
                self._command(command)

    def _wait(self, ms: int) -> None:
        """Sleep until this long after the last reset, sleep or wake."""
        sleep(max(0, ms - ((ticks_ms() - self._changed_at) & WRAP_MASK)) / 1000)

    def _command(self, command: bytes) -> None:
        """Send a command's byte, and then its arguments."""
        self._cs.value = True
        self._cs.value = self._dc.value = False
        self.write(command, end=1)
        self._dc.value = True
        self.write(command, start=1)
        self._cs.value = True
        self._spans = None
