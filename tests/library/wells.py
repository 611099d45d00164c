"""Rule sets of one's own, and untidy wells, for the search to be tried on."""

from core.lock import FULL, MINI, NO_SPIN
from sim.library import rules


class Instant(rules.Modern):
    def period(self, level):
        return rules.INSTANT


class FewMoves(rules.Modern):
    lock_restarts = 2


class InstantFewMoves(Instant):
    lock_restarts = 1


class Odd(rules.RuleSet):
    """Small, with shapes of three and five cells, long kicks, and a spin for every piece that is wedged in."""

    shapes = rules.build(
        I=rules.turning(".../###/..."),
        O="#",
        T=rules.turning("###/.#./.#."),
        S=".##/##. #./##/.#",
        Z=rules.turning("#./##"),
        J=rules.turning("#.#/###/..."),
        L=rules.turning("..#/###/..."),
    )
    width, height, headroom = 7, 11, 1
    hold = half_turns = True
    previews = 0

    def kicks(self, shape, quarters):
        return (0, 0), (0, -1), (quarters - 2, 1), (3, -2), (0, 6)

    def spin(self, game):
        piece = game.piece
        if piece.kick == rules.NO_TURN or not game.well.is_solid(piece.x, piece.y + piece.shape.height):
            return NO_SPIN
        return FULL if piece.kick > 1 else MINI


def untidy_field(dice, width, height):
    """With overhangs and caves, and no full row."""
    density = dice.choice([0.15, 0.3, 0.45, 0.6])
    rows = [[".#"[dice.random() < density] for _ in range(width)] for _ in range(dice.randrange(height + 1))]
    for row in rows:
        row[dice.randrange(width)] = "."
    return ["".join(row) for row in rows]
