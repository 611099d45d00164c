"""An SSD1306 or an SSD1309 on SPI. That bus has no answers, so a loose wire goes unnoticed.

CS is raised after each update. That restarts the chip's count of bits, so noise on the clock spoils no later one.
"""

from __future__ import annotations

from core.picture.canvas import FIRST_BYTE
from firmware.parts.display import Display

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from busio import SPI
    from digitalio import DigitalInOut

    from firmware.parts.key_lights import KeyLights


class SpiDisplay(Display):
    """The I2C driver's commands and windows, sent over SPI."""

    key_lights: KeyLights | None = None  # they dim and darken with the display
    _prerenders = False

    def __init__(
        self, bus: SPI, rotation: int, speed: int, dc: DigitalInOut, cs: DigitalInOut | None, reset: DigitalInOut | None
    ) -> None:
        any_bus: Any = bus
        super().__init__(any_bus, rotation)
        self._spi, self._speed, self._dc, self._reset = bus, speed, dc, reset
        self._cs = cs or dc  # with no CS pin, its pulses go to DC, where they do no harm

    def connect(self) -> bool:
        from firmware.parts.spi_wire import pulse, take_bus

        take_bus(self._spi, self._speed, self._dc, None if self._cs is self._dc else self._cs)
        pulse(self._reset)
        self.connected = True
        self._write(self.set_up)
        self._orient()
        return True

    def set_light(self, light: int) -> None:
        super().set_light(light)
        if self.key_lights:
            self.key_lights.set_light(light)

    def ping(self) -> None:
        """Do nothing, since a display on SPI can't answer."""

    def send(self, memory: bytearray, left: int, right: int, top: int, bottom: int) -> None:
        window = self._window
        window[2], window[3] = left, right
        window[5], window[6] = top, bottom
        self._cs.value = self._dc.value = False
        self._spi.write(window, start=1)
        self._dc.value = True
        for page in range(top, bottom + 1):
            at = FIRST_BYTE + (page << 7)
            self._spi.write(memory, start=at + left, end=at + right + 1)
        self._cs.value = True

    def _write(self, transfer: bytes | bytearray) -> None:
        self._cs.value = self._dc.value = False
        self._spi.write(transfer, start=1)  # without I2C's control byte
        self._cs.value = True
