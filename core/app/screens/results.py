"""After a game: its figures, once it has its initials if it made the table."""

from __future__ import annotations

from core.app import screens
from core.app.buttons import RESTART
from core.app.screen import Item, Menu, Screen
from core.replay.encoding import from_recorder
from core.words import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.app.app import App
    from core.app.screens.play import Play


def results(app: App, play: Play, signed: bool = False) -> Screen:
    result, rank = play.finish()
    if rank and not signed:
        app.open(screens.initials_menu, play, result, rank)
        return app.screen
    return Results(play)


class Results(Menu):
    """The menu after a game. It keeps no reference to the game, so that a board has memory for the replay."""

    def __init__(self, play: Play) -> None:
        from core.app.result_figures import result_figures

        app = play.app
        self._again = play.again
        watch = Item(say("replay-too-long"))
        if not play.recorder.outgrown():
            watch = Item(
                say("replay"), app.opener(screens.replay_viewer, from_recorder(play.recorder), lambda: app.show(self))
            )
        items = [Item(say("again"), self._again), watch, Item(say("title"), app.show_title)]
        notes = result_figures(play.game, play.game.rules.based_on == "modern")
        if play.chosen_seed is not None:
            notes.append((say("chosen-seed"), ""))
        if app.journal.failing:
            notes.insert(0, (say("not-saving"), ""))
        super().__init__(play.ending() or say("results"), items, app.show_title, notes)
        app.host.add_to_results(self, play)

    def press(self, button: int) -> None:
        if button == RESTART:
            self._again()
        else:
            Menu.press(self, button)
