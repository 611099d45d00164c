"""Every kick of every table, on a real well. The tables here are written out apart from the game's."""

import pytest

from core import controls
from core.catalog import Setup
from core.game import Game

JLSTZ = {
    "0R 2R": [(-1, 0), (-1, 1), (0, -2), (-1, -2)],
    "R0 R2": [(1, 0), (1, -1), (0, 2), (1, 2)],
    "0L 2L": [(1, 0), (1, 1), (0, -2), (1, -2)],
    "L0 L2": [(-1, 0), (-1, -1), (0, 2), (-1, 2)],
}
LONG = {
    "0R L2": [(-2, 0), (1, 0), (-2, -1), (1, 2)],
    "R0 2L": [(2, 0), (-1, 0), (2, 1), (-1, -2)],
    "R2 0L": [(-1, 0), (2, 0), (-1, 2), (2, -1)],
    "2R L0": [(1, 0), (-2, 0), (1, -2), (-2, 1)],
}
HALF = {
    "02": [(0, 1), (1, 1), (-1, 1), (1, 0), (-1, 0)],
    "20": [(0, -1), (-1, -1), (1, -1), (-1, 0), (1, 0)],
    "RL": [(1, 0), (1, 2), (1, 1), (0, 2), (0, 1)],
    "LR": [(-1, 0), (-1, 2), (-1, 1), (0, 2), (0, 1)],
}
SPAWN = {
    "T": [(-1, 0), (0, 0), (1, 0), (0, 1)],
    "J": [(-1, 0), (0, 0), (1, 0), (-1, 1)],
    "L": [(-1, 0), (0, 0), (1, 0), (1, 1)],
    "S": [(-1, 0), (0, 0), (0, 1), (1, 1)],
    "Z": [(1, 0), (0, 0), (0, 1), (-1, 1)],
}
I_STATES = [[(x, 0) for x in range(-1, 3)], [(1, y) for y in range(-2, 2)]]
I_STATES += [[(x, -1) for x in range(-1, 3)], [(0, y) for y in range(-2, 2)]]


def cells(kind, state, dx=0, dy=0):
    shape = I_STATES["0R2L".index(state)] if kind == "I" else SPAWN[kind]
    for _ in range(0 if kind == "I" else "0R2L".index(state)):
        shape = [(y, -x) for x, y in shape]
    return {(4 + dx + x, 8 + dy + y) for x, y in shape}


def turns():
    for kind in "JLSTZI":
        halves = {turn: kicks[:1] for turn, kicks in HALF.items()} if kind == "I" else HALF
        for names, kicks in {**(LONG if kind == "I" else JLSTZ), **halves}.items():
            for turn in names.split():
                yield kind, turn, [(0, 0), *kicks]


def turned(kind, turn, free):
    """The cells after the turn, in a well that is solid but for `free`."""
    game = Game(Setup())
    game.begin()
    for y in range(16):
        game.well.rows[y] = sum(1 << x for x in range(10) if (x, y) not in free)
    game.well.survey()
    before, after = map("0R2L".index, turn)
    start = cells(kind, turn[0])
    shape = next(shape for shape in game.rules.shapes if (shape.kind, shape.state) == (kind, before))
    game.piece.enter(shape, min(x for x, _ in start), min(y for _, y in start))
    game.press({1: controls.CW, 2: controls.HALF, 3: controls.CCW}[(after - before) % 4])
    return set(game.piece.shape.cells(game.piece.x, game.piece.y))


@pytest.mark.parametrize(("kind", "turn", "kicks"), list(turns()))
def test_a_turn_takes_the_first_kick_that_fits(kind, turn, kicks):
    start = cells(kind, turn[0])
    targets = [cells(kind, turn[1], *kick) for kick in kicks]
    for one in targets:
        for other in targets:
            free = start | one | other
            assert turned(kind, turn, free) == next(target for target in targets if target <= free)


@pytest.mark.parametrize(("kind", "turn", "kicks"), list(turns()))
def test_there_are_no_other_kicks(kind, turn, kicks):
    start = cells(kind, turn[0])
    targets = [cells(kind, turn[1], *kick) for kick in kicks]
    for dx in range(-2, 3):
        for dy in range(-2, 3):
            free = start | cells(kind, turn[1], dx, dy)
            assert turned(kind, turn, free) == next((target for target in targets if target <= free), start)
