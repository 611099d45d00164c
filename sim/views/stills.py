"""A screen as text or pixels, with no terminal: for `pocketmino run`, and for tests."""

from __future__ import annotations

from core.app.app import App
from core.app.host import Host
from core.app.stage import Stage
from core.game import Game
from core.saves.journal import Store
from sim.board.simulator import LcdSimulator, Simulator
from sim.views.bindings import DEFAULTS
from sim.views.colour_view import draw_screen
from sim.views.frame import Frame
from sim.views.language import ENGLISH, Language
from sim.views.lcd_view import draw_lcd
from sim.views.oled_view import half_blocks
from sim.views.style import Style


def staged(game: Game) -> App:
    """An app that shows this game."""
    app = App(Host(Store(), lambda: game.setup.seed, 0))
    app.show(Stage(app, game))
    return app


def terminal_text(
    app: App, width: int = 80, height: int = 24, unicode: bool = True, language: Language = ENGLISH
) -> str:
    frame = Frame(width, height, Style(0, unicode, letters="utf-8" if language.texts else ""), language)
    draw_screen(frame, app.screen, DEFAULTS)
    return frame.text()


def oled_pixels(app: App, rotation: int = 90) -> list[list[int]]:
    return Simulator(app, rotation).pixels()


def oled_text(app: App, rotation: int = 90, unicode: bool = True) -> str:
    return "\n".join(half_blocks(oled_pixels(app, rotation), Style(0, unicode)))


def lcd_text(app: App) -> str:
    """The LCD as text, with a column for each pixel, a line for every two, and a character for their brightness."""
    image = LcdSimulator(app).image()
    frame = Frame(image.width, image.height // 2 + 2, Style(0, False))
    draw_lcd(frame, image)
    return frame.text().removesuffix("\n\n")
