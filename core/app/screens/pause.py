"""The menu that hides the well of a paused game."""

from __future__ import annotations

from core import catalog
from core.app import buttons, screens
from core.app.screen import Item, Menu
from core.gauges import LINES, SCORE
from core.words import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.app.screens.play import Play


class Pause(Menu):
    """Offers to resume, restart or quit. By the time that it shows, the game is saved."""

    is_plain = True

    def __init__(self, play: Play) -> None:
        play.keep()
        self.play = play
        app, game = play.app, play.game
        items = [Item(say("resume"), self.resume)]
        if game.mode.can_undo():
            items.append(Item(say("undo"), self._undo))
        items += [
            Item(say("restart"), self.ask_restart),
            Item(say("options"), app.opener(screens.options_menu, self)),
            Item(say("how-to-play"), app.opener(screens.help_menu, self)),
        ]
        items += app.host.extra_items(app, screens.pause_menu, play)
        items.append(Item(say("quit"), self.ask_quit))
        self._figures = [(say(SCORE), str(game.score)), (say(LINES), str(game.lines))]
        super().__init__(say("paused"), items, self.resume, self._figures)
        self.tick()

    def tick(self) -> None:
        """A save that has to erase is made once the pause shows."""
        failing = self.play.app.journal.failing
        if failing == (self.notes is self._figures):
            self.notes = self._figures + [(say("not-saving"), "")] if failing else self._figures
            self.version += 1

    def press(self, button: int) -> None:
        if button == buttons.RESTART:
            self.ask_restart()
        else:
            Menu.press(self, button)

    def resume(self) -> None:
        self.play.count_in()
        self.play.app.show(self.play)

    def ask_restart(self) -> None:
        if catalog.restarts_at_once(self.play.game.setup):
            self.play.restart()
        else:
            self._ask("ask-restart", Item(say("yes-restart"), self.play.restart))

    def ask_quit(self) -> None:
        app = self.play.app
        end = Item(say("end-the-game"), app.opener(screens.results_menu, self.play))
        keep = (Item(say("keep-for-later"), app.show_title),) if self.play.can_be_kept else ()
        self._ask("ask-quit", *(keep + (end,)))

    def _ask(self, question: str, *answers: Item) -> None:
        def stay() -> None:
            self.play.app.show(self)

        menu = Menu(say(question), (Item(say("no"), stay),) + answers, stay)
        menu.is_plain = True
        self.play.app.show(menu)

    def _undo(self) -> None:
        self.play.undo()
        self.resume()
