"""Pausing: the game is saved, and a menu hides the well."""

from __future__ import annotations

from core.app.screen import Item, Menu
from core.saves import progress

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.app.screens.play import Play


def pause(play: Play) -> None:
    app = play.app
    play.recorder.release_all()
    progress.suspend(app.journal, play.recorder, play.ticket, app.host.keeps_whole_games)
    app.show(Pause(play))


class Pause(Menu):
    def __init__(self, play: Play) -> None:
        self.play = play
        items = [Item("RESUME", self.resume), Item("RESTART", self.ask_restart), Item("QUIT", self.ask_quit)]
        super().__init__(
            "PAUSED", items, self.resume, [("SCORE", str(play.game.score)), ("LINES", str(play.game.lines))]
        )

    def resume(self) -> None:
        self.play.count_in()
        self.play.app.show(self.play)

    def ask_restart(self) -> None:
        self._ask("RESTART?", Item("YES, RESTART", self._restart))

    def ask_quit(self) -> None:
        self._ask("QUIT?", Item("KEEP FOR LATER", self.play.app.show_title), Item("END THE GAME", self._end))

    def _ask(self, question: str, *answers: Item) -> None:
        def stay() -> None:
            self.play.app.show(self)

        self.play.app.show(Menu(question, (Item("NO", stay),) + answers, stay))

    def _restart(self) -> None:
        self.play.finish()
        self.play.play_again()

    def _end(self) -> None:
        from core.app.screens.results import show_results

        show_results(self.play)
