"""An SSD1306 on SPI. That bus has no answers, so a loose wire goes unnoticed."""

from __future__ import annotations

from core.picture.canvas import FIRST_BYTE
from firmware.parts.display import Display
from firmware.parts.driver import SSD1306_SPI

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from busio import SPI
    from digitalio import DigitalInOut


class SpiDisplay(Display):
    def __init__(
        self, bus: SPI, rotation: int, speed: int, dc: DigitalInOut, cs: DigitalInOut, reset: DigitalInOut | None
    ) -> None:
        any_bus: Any = bus
        super().__init__(any_bus, rotation)
        self._driver: Any = SSD1306_SPI(128, 64, any_bus, dc, reset, cs, baudrate=speed)

    def connect(self) -> bool:
        self._driver.init_display()
        self.connected = True
        self._orient()
        return True

    def send(self, memory: bytearray, left: int, right: int, top: int, bottom: int) -> None:
        window = self._window
        window[2], window[3] = left, right
        window[5], window[6] = top, bottom
        self._write(window)
        self._driver.dc_pin.value = True
        with self._driver.spi_device as spi:
            for page in range(top, bottom + 1):
                at = FIRST_BYTE + (page << 7)
                spi.write(memory, start=at + left, end=at + right + 1)

    def _write(self, transfer: bytes | bytearray) -> None:
        self._driver.dc_pin.value = False
        with self._driver.spi_device as spi:
            spi.write(transfer, start=1)  # without I2C's control byte
