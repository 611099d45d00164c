"""An SSD1306 or an SSD1309 on I2C. It is sent only the windows that have changed, and needs no library."""

from __future__ import annotations

from core.picture.canvas import FIRST_BYTE, Canvas
from firmware.parts import OFF

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busio import I2C

    from core.game import Game
    from core.picture.well_view import WellView
    from firmware.parts.prerender import Prerenderer

_COMMANDS, _DATA = 0x00, 0x40  # the first byte of a transfer
_ADDRESSES = (0x3C, 0x3D)
_CONTRASTS = (0x01, 0x18, 0x50, 0xA0, 0xFF)  # dimmed, then each brightness; 0 would blank some modules

__all__ = ["OFF", "Display"]


class Display:
    """The driver. If a wire comes loose, `connected` turns false and nothing is raised."""

    make_well = None  # one bit has no use for a well that keeps colours
    _prerenders = True  # whether the wire is slow enough for prerendering to pay
    set_up = (
        b"\x00"  # commands follow
        b"\xe3\xe3"  # two that do nothing, to finish any command that a loose wire cut short
        b"\xae"  # panel off
        b"\xd5\x80\xa8\x3f"  # the usual clock; 64 lines
        b"\xd3\x00\x40\xda\x12"  # no offset; start at line 0; lines wired to alternate sides
        b"\xd9\xf1\xdb\x30\xad\x30"  # precharge, deselect level and reference current, for the chip's own supply
        b"\xa4\xa6"  # show the memory, not inverted
        b"\x20\x00"  # data fills a window page by page
    )
    power_up = b"\x8d\x14\xaf"  # charge pump, then panel
    power_down = b"\xae\x8d\x10"

    def __init__(self, bus: I2C, rotation: int) -> None:
        self._bus = bus
        self._upright, self._flipped = rotation in (90, 270), rotation in (90, 180)
        self._address = _ADDRESSES[0]
        self._window = bytearray((_COMMANDS, 0x21, 0, 0, 0x22, 0, 0))
        self.connected = False
        self.light = OFF

    def canvas(self) -> Canvas:
        canvas = Canvas(self._upright, self.send)
        if self._prerenders:
            canvas.make_prerenderer = lambda *parts: self._prerenderer(canvas, *parts)
        return canvas

    def _prerenderer(self, canvas: Canvas, game: Game, view: WellView) -> Prerenderer:
        from firmware.parts.prerender import Prerenderer

        return Prerenderer(self, canvas, game, view)

    def connect(self) -> bool:
        """Find the chip and set it up. It stays dark until `set_light`."""
        self._bus.try_lock()  # the bus is ours alone: locking it for each transfer would only cost time
        for address in _ADDRESSES:
            self._address, self.connected = address, True
            self._write(self.set_up)
            if self.connected:
                break
        self._orient()
        return self.connected

    def set_light(self, light: int) -> None:
        """Set the brightness: OFF, 0 for dimmed, or 1 to 4."""
        self.light = light
        self.command(self.power_down if light == OFF else bytes((0x81, _CONTRASTS[light])) + self.power_up)

    def command(self, commands: bytes) -> None:
        self._write(bytes((_COMMANDS,)) + commands)

    def ping(self) -> None:
        """Find out whether the chip is still there, with a command that does nothing."""
        self._write(b"\x00\xe3")

    def send(self, memory: bytearray, left: int, right: int, top: int, bottom: int) -> None:
        """Send columns `left` to `right` of pages `top` to `bottom`."""
        if not self.connected:
            return
        bus, address = self._bus, self._address
        window = self._window
        window[2] = left
        window[3] = right
        window[5] = top
        window[6] = bottom
        at = FIRST_BYTE - 1 + (top << 7) + left
        size = right - left + 2
        borrowed = memory[at]
        try:
            bus.writeto(address, window)
            while top <= bottom:
                # Borrow the byte before the run for the control byte: a copy would cost 10 us a byte.
                borrowed = memory[at]
                memory[at] = _DATA
                bus.writeto(address, memory, start=at, end=at + size)
                memory[at] = borrowed
                at += 128
                top += 1
        except OSError:
            memory[at] = borrowed
            self.connected = False

    def send_prepared(self, buffer: bytearray) -> None:
        """Send what a prerenderer has made ready."""
        if self.connected:
            bus, address, at = self._bus, self._address, 0
            try:
                while buffer[at]:
                    bus.writeto(address, buffer, start=at + 1, end=buffer[at])
                    at = buffer[at]
            except OSError:
                self.connected = False

    def _orient(self) -> None:
        self.command(b"\xa0\xc0" if self._flipped else b"\xa1\xc8")
        self.set_light(OFF)

    def _write(self, transfer: bytes | bytearray) -> None:
        if self.connected:
            try:
                self._bus.writeto(self._address, transfer)
            except OSError:
                self.connected = False
