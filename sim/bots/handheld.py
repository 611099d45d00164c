"""The handheld's bot as an `Engine`, so that it can play at any pace against any other."""

from __future__ import annotations

from core.bot.search import Search
from core.catalog import Setup
from core.game import Game
from core.lock import NO_SPIN
from core.shapes import KINDS
from sim.bots.bitboard import from_rows, to_cells
from sim.bots.engine import Move, Situation
from sim.bots.moves import resting_places

NAME = "handheld"


class HandheldEngine:
    """Suggests the handheld bot's move and then, in case that is out of reach, every other from the lowest up."""

    name = NAME

    def ask(self, situation: Situation) -> None:
        game, kind = Game(Setup()), situation.queue[0]
        game.arrange(situation.rows, (), game.held)
        shape = game.rules.first_shapes[KINDS.index(kind)]
        game.piece.enter(shape, game.rules.spawn_x(shape), game.rules.spawn_y(game, shape))
        others = sorted(resting_places(from_rows(situation.rows), kind, situation.instant).items())
        self._moves = [simple_move(game), *(Move(kind, tuple(to_cells(cells)), spin) for cells, spin in others)]

    def answer(self, wait: bool) -> list[Move] | None:
        return self._moves

    def played(self, move: Move) -> None:
        """It remembers nothing."""

    def close(self) -> None:
        """There is nothing to end."""


def simple_move(game: Game) -> Move:
    """The handheld bot's choice for the piece in play, in any rules."""
    search = Search(game, 0)
    search.start()
    while search.step():
        pass
    shape = game.piece.shape.family[search.best_state]
    y = game.well.landing(shape, search.best_x, game.well.ceiling - shape.height)
    return Move(shape.kind, tuple(shape.cells(search.best_x, y)), NO_SPIN)
