"""The library's figures."""

import random
import time
from statistics import median

from core.shapes import KINDS
from sim.library.game import new_game
from sim.library.solver import perfect_clear

_PIECES = 2000
_DROPS = [(turns, dx) for turns in range(4) for dx in range(-4, 6)]


def _lowest(placements, dice):
    return min(placements, key=lambda placement: sum(y for _, y in placement.cells))


def _any(placements, dice):
    return dice.choice(placements)


def _ours(choose):
    """Seconds in `placements` and `place`, without the choosing."""
    dice, game, seconds = random.Random(1), new_game(mode="zen"), 0
    for _ in range(_PIECES):
        began = time.process_time()
        placements = game.placements()
        found = time.process_time()
        chosen = choose(placements, dice)
        seconds += found - began - time.process_time()
        game.place(chosen)
        seconds += time.process_time()
    return seconds


def _theirs(pieces):
    """It has no search, so this is the least that one would do: try each turn and column, note the cells, and drop."""
    import tetris

    dice, game = random.Random(1), tetris.BaseGame(seed=1)
    began = time.process_time()
    for _ in range(pieces):
        piece, found = game.piece, set()
        start = piece.x, piece.y, piece.r, piece.minos
        for turns, dx in [*_DROPS, dice.choice(_DROPS)]:
            piece.x, piece.y, piece.r, piece.minos = start
            for _ in range(turns):
                game.rotate()
            game.drag(dx)
            game.soft_drop(game.board.shape[0])
            found.add(frozenset((piece.x + x, piece.y + y) for x, y in piece.minos))
        game.hard_drop()
        if game.lost:
            game.reset()
    return time.process_time() - began


def library():
    for label, choose in (("the lowest", _lowest), ("one at random", _any)):
        seconds = min(_ours(choose) for _ in range(3))
        yield f"placements() and place(), choosing {label}, pieces a second", _PIECES / seconds, -2000
    yield "PyPI's tetris, trying plain drops only, pieces a second", 100 / min(_theirs(100) for _ in range(3)), None
    game = new_game()
    began = time.process_time()
    for _ in range(_PIECES):
        game.copy()
    yield "copy(), us", (time.process_time() - began) / _PIECES * 1e6, None


def solve():
    dice, seconds = random.Random(1), []
    for _ in range(50):
        queue = "".join(dice.sample(KINDS, 7) + dice.sample(KINDS, 4))
        began = time.process_time()
        perfect_clear([], queue)
        seconds.append(time.process_time() - began)
    yield "solve: an empty well and 11 pieces from bags, median of 50, ms", 1000 * median(seconds), None
    yield "solve: the slowest of those, ms", 1000 * max(seconds), None


PARTS = (library, solve)
