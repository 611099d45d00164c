"""Practice from a position: a moment of a replay, or a fumen."""

from __future__ import annotations

from core.app import screens
from core.app.screens.play import Play
from core.recorder import Recorder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.app.app import App
    from core.position import Position


def practise(app: App, position: Position) -> Play:
    """A restart comes back to this position."""
    recorder = Recorder(position.new_game(app.host.make_well), app.host.replay_buffer, position.snapshot)
    play = Play(app, recorder, app.host.new_seed())
    play.again = app.opener(screens.PRACTISE, position)
    return play
