"""One side of a match. Garbage and the win arrive as signals, so its replay plays without the rival."""

from __future__ import annotations

from core.battle import Side
from core.controls import FIRST_MODE_SIGNAL
from core.game import Game

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from core.catalog import Setup
    from core.recorder import Recorder
    from core.well import Well

WIN = FIRST_MODE_SIGNAL  # the signal of a win; the signal WIN + n brings n rows of garbage
MOST_ROWS = 40


class Match(Side):
    """A side of a battle that hears from the other side only through signals."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.taken = 0  # how many of the rival's rows of garbage have arrived

    def signalled(self, signal: int) -> None:
        if signal == WIN:
            self.game.end(True)
        elif WIN < signal <= WIN + MOST_ROWS:
            self.taken += signal - WIN
            self.receive(signal - WIN)


def new_side(setup: Setup, make_well: Callable[[Game], Well] | None = None) -> Game:
    game = Game(setup, make_well, Match)
    game.begin()
    return game


def pair(side: Recorder, rival: Recorder) -> None:
    """Make two sides each other's rival. The replay of `side` then holds both games."""
    side.rival = rival
    side.game.mode.face(rival.game)
    rival.game.mode.face(side.game)


def rows_owed(game: Game) -> int:
    """The rows of garbage that the rival has sent and this side hasn't received yet."""
    return game.mode.rival.mode.sent - game.mode.taken  # type: ignore[union-attr, attr-defined, no-any-return]


def referee(side: Recorder) -> None:
    """Signal the rival's garbage, or the win, to a side. If both top out before either is told, it is a draw."""
    game = side.game
    rival = game.mode.rival
    if rival and not game.over:
        if rival.over:
            side.signal(WIN)
        elif rows_owed(game):
            side.signal(WIN + min(rows_owed(game), MOST_ROWS))


MODE = Match
