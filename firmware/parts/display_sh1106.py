"""An SH1106 on I2C: it has no windows, and its memory is four columns wider than the glass."""

from __future__ import annotations

from core.picture.canvas import FIRST_BYTE
from firmware.parts.display import Display

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.game import Game
    from core.picture.canvas import Canvas
    from core.picture.well_view import WellView
    from firmware.parts.prerender import Prerenderer

SPARE_COLUMNS = 4
MARGIN = 2  # how many of them usually come before the glass
POWER_UP, POWER_DOWN = b"\xad\x8b\xaf", b"\xae\xad\x8a"
# Off; clock; 64 lines; no offset; start line 0; pin layout; precharge; deselect level; show memory; not inverted.
SET_UP = b"\x00\xae\xd5\x80\xa8\x3f\xd3\x00\x40\xda\x12\xd9\x22\xdb\x35\xa4\xa6"


class Sh1106(Display):
    """The driver, which sends one page at a time."""

    margin = MARGIN
    set_up, power_up, power_down = SET_UP, POWER_UP, POWER_DOWN

    def _prerenderer(self, canvas: Canvas, game: Game, view: WellView) -> Prerenderer:
        from firmware.parts.prerender_sh1106 import Sh1106Prerenderer

        return Sh1106Prerenderer(self, canvas, game, view)

    def send(self, memory: bytearray, left: int, right: int, top: int, bottom: int) -> None:
        position = self._window
        position[2] = left + self.margin & 15
        position[3] = 0x10 | left + self.margin >> 4
        for page in range(top, bottom + 1):
            if not self.connected:
                return
            position[1] = 0xB0 | page
            at = FIRST_BYTE - 1 + (page << 7) + left
            borrowed, memory[at] = memory[at], 0x40
            try:
                self._bus.writeto(self._address, position, end=4)
                self._bus.writeto(self._address, memory, start=at, end=at + right - left + 2)
            except OSError:
                self.connected = False
            memory[at] = borrowed
