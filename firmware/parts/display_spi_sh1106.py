"""An SH1106 on SPI, as the MacroPad has."""

from __future__ import annotations

from core.picture.canvas import FIRST_BYTE
from firmware.parts.display_sh1106 import MARGIN, POWER_DOWN, POWER_UP, SET_UP
from firmware.parts.display_spi import SpiDisplay


class SpiSh1106(SpiDisplay):
    """Combines the SH1106's commands with the SPI bus."""

    margin = MARGIN
    set_up, power_up, power_down = SET_UP, POWER_UP, POWER_DOWN

    def send(self, memory: bytearray, left: int, right: int, top: int, bottom: int) -> None:
        spi, dc, position = self._spi, self._dc, self._window
        position[1] = left + self.margin & 15
        position[2] = 0x10 | left + self.margin >> 4
        self._cs.value = False
        for page in range(top, bottom + 1):
            position[3] = 0xB0 | page
            dc.value = False
            spi.write(position, start=1, end=4)
            dc.value = True
            at = FIRST_BYTE + (page << 7)
            spi.write(memory, start=at + left, end=at + right + 1)
        self._cs.value = True
