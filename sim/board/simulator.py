"""The handheld's display on the desktop: the firmware's own code, sending to a model of the chip."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from core.app.app import App
from core.picture.painter import Painter
from firmware.parts.display import Display
from firmware.parts.display_lcd import LcdDisplay
from firmware.wiring.panels import Panel
from sim.board.lcd_chip import Glass, Lcd
from sim.board.oled_chip import Oled
from sim.board.spi_port import SpiPort

if TYPE_CHECKING:
    from PIL.Image import Image

UPRIGHT = 90


class ModelBus:
    """As much of `busio.I2C` as a display needs, with a chip on it."""

    def __init__(self, chip: Oled) -> None:
        self.chip = chip
        self.plugged = True
        self.bytes_sent = self.bytes_changed = 0

    def try_lock(self) -> bool:
        return True

    def unlock(self) -> None:
        """Nobody else is on this bus."""

    def writeto(self, address: int, buffer: bytes, *, start: int = 0, end: int | None = None) -> None:
        if address != self.chip.address or not self.plugged:
            raise OSError(19, "No such device")
        self.bytes_sent += 1 + len(buffer[start:end])
        self.bytes_changed += self.chip.transfer(buffer[start:end])

    def readfrom_into(self, address: int, buffer: bytearray) -> None:
        self.writeto(address, b"")


class ModelPin:
    """As much of `digitalio.DigitalInOut` as a display needs. It tells `listener` each level that it is given."""

    def __init__(self, listener: Callable[[bool], object] = bool) -> None:
        self._listener, self._level = listener, True

    @property
    def value(self) -> bool:
        return self._level

    @value.setter
    def value(self, level: bool) -> None:
        self._level = level
        self._listener(level)

    def switch_to_output(self, value: bool = False) -> None:
        self.value = value


class ModelSpi:
    """As much of `busio.SPI` as a display needs, with a chip on it and its three other pins. Bytes take no time."""

    def __init__(self, chip: Lcd | Oled) -> None:
        self.chip, self.port = chip, SpiPort(chip)
        self.dc, self.cs = ModelPin(), ModelPin(self.port.set_cs)
        self.reset = ModelPin(lambda level: self.port.set_reset(level, self.now))
        self.now = 0.0  # in ms. Whoever waits must move it on
        self.speed = self.mode = self.bytes_sent = self.changes = 0

    def try_lock(self) -> bool:
        return True

    def configure(self, *, baudrate: int, polarity: int, phase: int) -> None:
        self.speed, self.mode = baudrate, 2 * polarity + phase

    def write(self, buffer: bytes, *, start: int = 0, end: int | None = None) -> None:
        if data := bytes(buffer[start:end]):
            self.bytes_sent += len(data)
            self.changes += self.port.write(data, self.dc.value, self.mode, self.now)


class _ModelDisplay(Display):
    """The OLED's real driver, without its prerendering."""

    _prerenders = False  # they change no pixel, and a desktop has time enough


class _ModelLcd(LcdDisplay):
    """Moves the bus's clock on, where a board would sleep."""

    bus: ModelSpi

    def _wait(self, ms: int) -> None:
        self.bus.now += ms


class Simulator:
    """Draws an app through the real driver on a model OLED."""

    def __init__(self, app: App, rotation: int = UPRIGHT) -> None:
        self.rotation = rotation
        self.bus = ModelBus(Oled())
        bus: Any = self.bus
        display = _ModelDisplay(bus, rotation)
        display.connect()
        display.set_light(app.options.brightness)
        self.painter = Painter(app, display.canvas())
        self._seen = -1
        self._pixels: list[list[int]] = []

    def pixels(self) -> list[list[int]]:
        """The glass as its holder sees it. The same list comes back for as long as nothing changes."""
        self.painter.paint_all()
        if self._seen != self.bus.bytes_changed:
            self._seen = self.bus.bytes_changed
            self._pixels = self.bus.chip.turned(self.rotation)
        return self._pixels


class LcdSimulator:
    """Draws an app through the real driver on a model ST7789, with a panel of any size that the chip can have."""

    def __init__(self, app: App, height: int = 240, width: int = 240) -> None:
        panel = Panel("st7789", {"WIDTH": width, "HEIGHT": height, "X_OFFSET": 0, "Y_OFFSET": 0})
        glass = (
            Glass(240 - height, 0, 240, width, 90)
            if width >= height
            else Glass(240 - width, 320 - height, 240, 320, 180)
        )
        self.height = height
        self._chip = Lcd(glass)
        self.bus = ModelSpi(self._chip)
        bus: Any = self.bus
        display = _ModelLcd(bus, panel, 0, bus.dc, bus.cs, None, None)
        display.bus = self.bus
        display.connect()
        display.set_light(app.options.brightness)
        self.painter = Painter(app, display.canvas())
        self._seen = -1

    def image(self) -> Image:
        """The glass as its holder sees it. The same image comes back for as long as nothing changes."""
        self.painter.paint_all()
        if self._seen != self.bus.changes:
            self._seen, self._image = self.bus.changes, self._chip.image()
        return self._image
