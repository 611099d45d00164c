"""Continue: the suspended game, back on its screen."""

from __future__ import annotations

from core.app.screen import Item, Menu
from core.app.screens.play import Play
from core.replay.playback import Playback
from core.saves import progress

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.app.app import App
    from core.app.screen import Screen


def continued(app: App) -> Screen:
    app.journal.refresh()
    try:
        ticket, replay = progress.suspended(app.journal)
        playback = Playback(replay, app.host.make_well, app.host.replay_buffer)
    except ValueError as error:
        app.host.warn(f"can't continue the saved game: {error}")
        return Menu("CAN'T CONTINUE", [Item("OK", app.show_title)], app.show_title)
    playback.finish()
    playback.game.events = 0
    return Play(app, playback.recorder, ticket)
