"""The handheld's display on the desktop: the firmware's own code, sending to a model of the chip."""

from __future__ import annotations

from typing import Any

from core.app.app import App
from core.picture.canvas import Canvas
from core.picture.painter import Painter
from firmware.parts.display import Display
from sim.board.oled_chip import Oled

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


class Simulator:
    def __init__(self, app: App, rotation: int = UPRIGHT) -> None:
        self.rotation = rotation
        self.bus = ModelBus(Oled())
        bus: Any = self.bus
        display = Display(bus, rotation)
        display.connect()
        display.set_light(app.options.brightness)
        self.painter = Painter(app, Canvas(rotation in (90, 270), display.send))
        self._seen = -1
        self._pixels: list[list[int]] = []

    def pixels(self) -> list[list[int]]:
        """The glass as its holder sees it. The same list comes back for as long as nothing changes."""
        self.painter.paint_all()
        if self._seen != self.bus.bytes_changed:
            self._seen = self.bus.bytes_changed
            self._pixels = self.bus.chip.turned(self.rotation)
        return self._pixels
