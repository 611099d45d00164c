"""Finds the spin of a resting place. Only the rule set knows, but most places can be ruled out without asking it."""

from __future__ import annotations

from core.game import Game
from core.lock import NO_SPIN
from core.rules import RuleSet
from core.rules.modern import RULES as MODERN
from core.shapes import Shape
from sim.library.copying import copy_game
from sim.library.search.flood import FloodFill


def may_spin(rules: RuleSet, flood: FloodFill) -> list[int]:
    """For each state, the resting places at which it may matter how the piece got there."""
    rule = getattr(rules.spin, "__func__", None)
    if rule is RuleSet.spin or (rule is type(MODERN).spin and flood.family[0].kind != "T"):
        return [0] * len(flood.family)
    if rule is not type(MODERN).spin:
        return flood.ground
    empty, stride = flood.grid.everywhere & ~flood.solid, flood.grid.stride
    places = [0] * len(flood.family)
    for shape, twin in zip(flood.family, flood.twins, strict=True):
        one_open = two_open = 0
        for dx in (-shape.left, 2 - shape.left):
            for dy in (shape.depth, shape.depth - 2):
                distance = dx * stride - dy
                corner = empty >> distance if distance >= 0 else empty << -distance
                two_open |= one_open & corner
                one_open |= corner
        places[twin] |= flood.ground[twin] & ~two_open
    return [places[twin] for twin in flood.twins]


class SpinChecker:
    """Asks the rule set for a spin, on a copy of the game that is arranged as a lock would leave it."""

    def __init__(self, game: Game) -> None:
        self._game = copy_game(game)

    def spin(self, shape: Shape, x: int, y: int, kick: int) -> int:
        game = self._game
        piece, well = game.piece, game.well
        piece.shape, piece.x, piece.y, piece.ghost_y, piece.kick = shape, x, y, y, kick
        game.lock.start(shape, x, y)
        if game.rules.locks_out(game):
            return NO_SPIN
        before = well.rows[:], well.heights[:], well.top
        well.place(shape, x, y)
        spin = game.rules.spin(game)
        well.rows[:], well.heights[:], well.top = before
        return spin
