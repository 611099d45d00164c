"""Starts a puzzle's game. It doesn't use `Position`, whose code a board would have to keep for each retry."""

from __future__ import annotations

from core import catalog
from core.game import NOTHING_HELD, Game
from core.shapes import KINDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from core.puzzles import Puzzle
    from core.well import Well

_RULES = "modern"


def game_of(
    puzzle: Puzzle,
    handling: tuple[int, ...] = catalog.DEFAULT_HANDLING,
    make_well: Callable[[Game], Well] | None = None,
) -> Game:
    settings = {
        "goal": puzzle.goal,
        "count": puzzle.count,
        "pieces": len(puzzle.queue),
        "hold": int(puzzle.allows_hold),
    }
    game = Game(catalog.Setup(_RULES, "puzzle", None, 1, handling, settings), make_well)
    queue = [game.rules.first_shapes[KINDS.index(kind)].index for kind in puzzle.queue]
    game.arrange(puzzle.rows, queue, NOTHING_HELD)
    game.begin()
    return game
