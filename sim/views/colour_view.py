"""Draws any screen in the terminal's own style. The last row is left for the session's buttons."""

from __future__ import annotations

from collections.abc import Sequence

from core.app.screen import Menu, Screen
from core.app.stage import Stage
from sim.views.backdrop import Backdrop
from sim.views.bindings import Bindings
from sim.views.effects import Effects
from sim.views.frame import Frame
from sim.views.game_view import draw_game
from sim.views.menu_view import draw_menu

LEAST_SIZE = (60, 24)


def draw_screen(
    frame: Frame, screen: Screen, keys: Bindings, backdrop: Backdrop | None = None, effects: Sequence[Effects] = ()
) -> None:
    if isinstance(screen, Stage):
        draw_game(frame, screen, keys, backdrop, effects)
    elif isinstance(screen, Menu):
        draw_menu(frame, screen, keys)
