"""A handheld's display in the window, from the firmware's own code and a model of the chip."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from core.app.app import App
from core.app.screen import Menu
from sim.views import oled_view
from sim.views.cards import Box
from sim.views.colour_view import LEAST_SIZE
from sim.views.frame import Frame
from sim.views.game_layout import KEYS_WIDTH
from sim.views.hints import KeyHint, draw_hint_column, draw_hint_line
from sim.views.lcd_view import draw_lcd
from sim.views.style import Style
from sim.views.text import wrapped

if TYPE_CHECKING:
    from sim.board.simulator import Simulator


class OledView:
    """The OLED. With no `rotation` it is upright, if the window is high enough."""

    def __init__(self, app: App, rotation: int | None) -> None:
        self._app, self._rotation = app, rotation
        self._simulator: Simulator | None = None
        self._pixels: oled_view.Pixels = []

    def least_size(self, style: Style) -> tuple[int, int]:
        return oled_view.least_size(style)

    def picture(self, size: tuple[int, int], style: Style) -> object:
        """Bring the display up to date. The result is equal to the last if nothing has changed."""
        from sim.board.simulator import UPRIGHT, Simulator  # only now, so that the title needn't wait for it

        rotation = self._rotation
        if rotation is None:
            rotation = UPRIGHT if oled_view.fits_upright(Frame(0, size[1], style)) else 0
        if not self._simulator or self._simulator.rotation != rotation:
            self._simulator = Simulator(self._app, rotation)
        self._pixels = self._simulator.pixels()
        return self._pixels

    def draw(self, frame: Frame, hints: Sequence[KeyHint]) -> None:
        _draw_hints(frame, oled_view.draw_oled(frame, self._pixels), hints)


class LcdView:
    """The colour LCD."""

    def __init__(self, app: App) -> None:
        from sim.board.simulator import LcdSimulator

        self._app, self._simulator = app, LcdSimulator(app)

    def least_size(self, style: Style) -> tuple[int, int]:
        return LEAST_SIZE

    def picture(self, size: tuple[int, int], style: Style) -> object:
        self._simulator.painter.paint_all()
        return self._simulator.bus.changes

    def draw(self, frame: Frame, hints: Sequence[KeyHint]) -> None:
        glass = draw_lcd(frame, self._simulator.image())
        _draw_hints(frame, glass, hints)
        menu = self._app.screen
        if isinstance(menu, Menu) and menu.items and not frame.image:  # shrunk text may be unreadable, so repeat it
            item = menu.items[menu.cursor]
            text = " ".join(map(frame.language.translate, (item.label, item.value)))
            for y, line in enumerate(wrapped(text, glass.x - 2), glass.y + glass.height // 2):
                frame.put(1, y, line)


def _draw_hints(frame: Frame, glass: Box, hints: Sequence[KeyHint]) -> None:
    """Name the keys under the picture or beside it, if there is room."""
    if glass.bottom < frame.height - 1:
        draw_hint_line(frame, frame.height - 2, hints)
    elif glass.right + 2 + KEYS_WIDTH <= frame.width:
        draw_hint_column(frame, Box(glass.right + 2, (frame.height - len(hints)) // 2 - 1, KEYS_WIDTH, 0), hints)
