"""Practice from a position: a moment of a replay, or a fumen."""

from __future__ import annotations

from core.app import screens
from core.app.choices import chosen_settings
from core.app.screens.play import Play
from core.position import Position
from core.recorder import Recorder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.app.app import App
    from core.app.screen import Screen
    from core.catalog import Setup
    from core.game import Game


def practise(app: App, setup: Setup, snapshot: bytes) -> Play:
    """Start practice from a position. A restart comes back to it.

    It takes the position's parts, since keeping a `Position` for the restart would keep that module in memory.
    """
    recorder = Recorder(Position(setup, snapshot).new_game(app.host.make_well), app.host.replay_buffer, snapshot)
    play = Play(app, recorder, app.host.new_seed())
    play.again = app.opener(screens.practice_game, setup, snapshot)
    return play


def practise_here(app: App, game: Game) -> Screen:
    """Start practice where a game stands. It takes two steps, so that a board never holds both games."""
    position = Position.to_practise(game, chosen_settings(app, "practice"), app.options.handling())
    app.open(screens.practice_game, position.setup, position.snapshot)
    return app.screen
