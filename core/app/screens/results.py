"""After a game: initials if it made the table, then its figures."""

from __future__ import annotations

from core import catalog
from core.app.buttons import BACK, CHOOSE, DOWN, LEFT, RIGHT, START, TURN, UP, A, B
from core.app.figures import clock, per_second, reading
from core.app.screen import Item, Menu
from core.saves import scores

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.app.screens.play import Play

ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-"


def show_results(play: Play) -> None:
    result, rank = play.finish()
    play.app.show(Initials(play, result, rank) if rank else _results(play))


class Initials(Menu):
    """The result is already saved, under the last initials used: this only renames it."""

    def __init__(self, play: Play, result: scores.Result, rank: int) -> None:
        self._play, self._result = play, result
        ranking = catalog.ranking(result.mode)
        notes = [(ranking, reading(ranking, result.entry.value)), ("YOUR INITIALS", "")]
        super().__init__("NEW BEST!" if rank == 1 else f"RANK {rank}", notes=notes)
        self.letters = result.entry.initials

    def press(self, button: int) -> None:
        self.version += 1
        if button in (UP, TURN, DOWN):
            step = -1 if button == DOWN else 1
            self._set(ALPHABET[(ALPHABET.find(self.letters[self.cursor]) + step) % len(ALPHABET)])
        elif button in (LEFT, B):
            self.cursor = max(0, self.cursor - 1)
        elif button in (START, CHOOSE, BACK) or (button == A and self.cursor == 2):
            self.interrupt()
            self._play.app.show(_results(self._play))
        elif button in (RIGHT, A):
            self.cursor = min(2, self.cursor + 1)

    def type(self, letter: str) -> None:
        """For keyboards."""
        self._set(letter)
        self.press(RIGHT)

    def interrupt(self) -> None:
        journal = self._play.app.journal
        with journal:
            scores.sign(journal, self._result, self.letters)

    def _set(self, letter: str) -> None:
        self.letters = self.letters[: self.cursor] + letter + self.letters[self.cursor + 1 :]


def _results(play: Play) -> Menu:
    app, game = play.app, play.game

    def watch() -> None:
        from core.app.screens.watch import Rerun
        from core.replay.encoding import from_recorder

        app.show(Rerun(app, from_recorder(play.recorder), lambda: app.show(menu)))

    notes = [("SCORE", str(game.score)), ("TIME", clock(game.ticks))]
    if catalog.ranking(game.setup.mode) != "SCORE":
        notes.reverse()
    notes += [("LINES", str(game.lines)), ("PIECES/S", per_second(game.pieces, game.ticks))]
    notes += [("FOURS", str(game.fours)), ("SPINS", str(game.spins)), ("BEST COMBO", str(game.longest_combo))]
    notes += [(name.upper(), str(getattr(game.mode, name))) for name in game.mode.tallies]
    replay = Item("REPLAY TOO LONG") if play.recorder.outgrown() else Item("REPLAY", watch)
    items = [Item("AGAIN", play.play_again), replay, Item("TITLE", app.show_title)]
    menu = Menu(play.ending() or "RESULTS", items, app.show_title, notes)
    return menu
