"""After a game: initials if it made the table, then its figures."""

from __future__ import annotations

from core import catalog, gauges
from core.app import screens
from core.app.buttons import BACK, CHOOSE, DOWN, LEFT, RESTART, RIGHT, START, TURN, UP, A, B
from core.app.figures import clock, per_second, ratio, reading
from core.app.screen import Item, Menu
from core.dice import SEED_MASK
from core.replay.encoding import from_recorder
from core.words import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.app.app import App
    from core.app.screens.play import Play
    from core.game import Game
    from core.saves.scores import Result

ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-"


def results(app: App, play: Play, signed: bool = False) -> Menu:
    result, rank = play.finish()
    return Initials(play, result, rank) if rank and not signed else Results(play)


class Initials(Menu):
    """The result is already saved, under the last initials used: this only renames it."""

    def __init__(self, play: Play, result: Result, rank: int) -> None:
        self._play = play
        ranking = catalog.ranking(result.mode)
        notes = [(say(ranking), reading(ranking, result.entry.value)), (say("your-initials"), "")]
        super().__init__(say("new-best") if rank == 1 else say("rank", rank), notes=notes)
        self.letters = result.entry.initials

    def press(self, button: int) -> None:
        self.version += 1
        if button in (UP, TURN, DOWN):
            step = -1 if button == DOWN else 1
            self._set(ALPHABET[(ALPHABET.find(self.letters[self.cursor]) + step) % len(ALPHABET)])
        elif button in (LEFT, B):
            self.cursor = max(0, self.cursor - 1)
        elif button in (START, CHOOSE, BACK) or (button == A and self.cursor == 2):
            self.keep()
            self._play.app.open(screens.RESULTS, self._play, True)
        elif button in (RIGHT, A):
            self.cursor = min(2, self.cursor + 1)

    def type(self, letter: str) -> None:
        """For keyboards."""
        self._set(letter)
        self.press(RIGHT)

    def keep(self) -> None:
        self._play.keeper.sign(self.letters)

    def _set(self, letter: str) -> None:
        self.letters = self.letters[: self.cursor] + letter + self.letters[self.cursor + 1 :]


class Results(Menu):
    """It doesn't hold on to the game, which leaves a board room for the replay's."""

    def __init__(self, play: Play) -> None:
        app = play.app
        self._again = play.again
        watch = Item(say("replay-too-long"))
        if not play.recorder.outgrown():
            watch = Item(say("replay"), app.opener(screens.RERUN, from_recorder(play.recorder), lambda: app.show(self)))
        items = [Item(say("again"), self._again), watch, Item(say("title"), app.show_title)]
        notes = _figures(play.game)
        if play.chosen_seed is not None:
            notes.append((say("chosen-seed"), ""))
        if app.journal.failing:
            notes.insert(0, (say("not-saving"), ""))
        super().__init__(play.ending() or say("results"), items, app.show_title, notes)

    def press(self, button: int) -> None:
        if button == RESTART:
            self._again()
        else:
            Menu.press(self, button)


def _figures(game: Game) -> list[tuple[str, str]]:
    figures = [(gauges.SCORE, str(game.score)), (gauges.TIME, clock(game.ticks))]
    if catalog.ranking(game.setup.mode) != gauges.SCORE:
        figures.reverse()
    figures += [
        (gauges.LINES, str(game.lines)),
        ("pieces-a-second", per_second(game.pieces, game.ticks)),
        ("keys-a-piece", ratio(game.presses, game.pieces)),
        ("attack-a-minute", ratio(game.attack * 3600, game.ticks)[:-1]),
        ("fours", str(game.fours)),
        ("spins", str(game.spins)),
        ("best-combo", str(game.longest_combo)),
    ]
    figures += [(name, str(getattr(game.mode, name))) for name in game.mode.tallies]
    figures.append(("seed", str(game.setup.seed & SEED_MASK)))
    return [(say(word), text) for word, text in figures]
