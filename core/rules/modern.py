"""Today's guideline games: SRS (the Super Rotation System), the 7-bag, hold, lock delay and T-spins."""

from __future__ import annotations

from core.controls import HARD, HOLD, SOFT, Controls
from core.lock import FULL, MINI, NO_SPIN
from core.piece import INSTANT, MILLISECOND, NO_TURN
from core.rules import NO_KICKS, RuleSet
from core.shapes import build, turning

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.game import Game
    from core.lock import Lock
    from core.rules import Kicks
    from core.shapes import Shape

# SRS wall kicks, as (dx, dy) in the order that they are tried. The _HALF tables are for 180-degree turns.
_TO_R = (0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)
_FROM_R = (0, 0), (1, 0), (1, -1), (0, 2), (1, 2)
_TO_L = (0, 0), (1, 0), (1, 1), (0, -2), (1, -2)
_FROM_L = (0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)
_I_0R = (0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)
_I_R0 = (0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)
_I_R2 = (0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)
_I_2R = (0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)
_HALF_0 = (0, 0), (0, 1), (1, 1), (-1, 1), (1, 0), (-1, 0)
_HALF_R = (0, 0), (1, 0), (1, 2), (1, 1), (0, 2), (0, 1)
_HALF_2 = (0, 0), (0, -1), (-1, -1), (1, -1), (-1, 0), (1, 0)
_HALF_L = (0, 0), (-1, 0), (-1, 2), (-1, 1), (0, 2), (0, 1)
# From states 0, R, 2 and L: clockwise, half turn, anticlockwise.
_KICKS = (_TO_R, _HALF_0, _TO_L), (_FROM_R, _HALF_R, _FROM_R), (_TO_L, _HALF_2, _TO_R), (_FROM_L, _HALF_L, _FROM_L)
_I_KICKS = (
    (_I_0R, _HALF_0[:2], _I_R2),
    (_I_R2, _HALF_R[:2], _I_R0),
    (_I_R0, _HALF_2[:2], _I_2R),
    (_I_2R, _HALF_L[:2], _I_0R),
)
_CORNERS = (-1, 1), (1, 1), (1, -1), (-1, -1)  # in state s, the T points between corners s and s + 1

# Gravity: a row takes (0.8 - 0.007 (level - 1)) ^ (level - 1) seconds, from level 1.
_ROW_MICROSECONDS = (
    1000000, 793000, 617796, 472729, 355197, 262004, 189677, 134735, 93882, 64152,
    42976, 28218, 18153, 11439, 7059, 4264, 2520, 1457, 824,
)  # fmt: skip

# Points and garbage are indexed by spin, then by lines.
_POINTS = (0, 100, 300, 500, 800), (100, 200, 400), (400, 800, 1200, 1600)
_GARBAGE = (0, 0, 1, 2, 4), (0, 0, 1), (0, 2, 4, 6)
_PERFECT_POINTS = (0, 800, 1200, 1800, 2000)
_COMBO_GARBAGE = (0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5)

_WHOLE_BAG = 0b1111111  # all seven kinds have been dealt
_INSTANT_HASTE = 2400  # the SDF that stands for instant: 40 rows a tick at level 1


class _Controls(Controls):
    """Controls with the player's own DAS, ARR and SDF, and a soft drop that never locks.

    A turn or hold between pieces is kept for the next one: IRS and IHS (initial rotation and initial hold).
    """

    layout = "modern"

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.delay, self.rate, soft = game.setup.handling
        self._soft_haste = soft or _INSTANT_HASTE
        self.kept_turn = 0  # IRS
        self.kept_hold = False  # IHS

    def press_down(self) -> None:
        self.haste = self._soft_haste
        self.game.soft_drop()

    def release(self, control: int) -> None:
        Controls.release(self, control)
        if control == SOFT:
            self.haste = 1

    def repeat(self) -> None:
        if self.is_due(self.direction):
            pieces = self.game.pieces
            while self.shift() and not self.rate and pieces == self.game.pieces:
                pass

    def press_between_pieces(self, control: int) -> None:
        if control == HOLD:
            self.kept_hold = True
        elif control != HARD:
            self.kept_turn = control

    def piece_entered(self) -> None:
        turn, hold = self.kept_turn, self.kept_hold
        self.kept_turn, self.kept_hold = 0, False
        game = self.game
        has_fallen = turn and game.piece.period == INSTANT and game.setup.format >= 3
        if has_fallen:  # a kept press acts at the spawn, so gravity has to wait for it
            game.lift_to_spawn()
        if hold:
            self.press(HOLD)
        if turn:
            self.press(turn)
        if has_fallen:
            game.set_level(game.level)
            game.piece.descend(game.well.ceiling)


class _Modern(RuleSet):
    """Guideline rules, with back-to-back, combos and perfect clears."""

    based_on = "modern"
    shapes = build(
        I=turning("..../####/..../...."),
        O=turning("##/##"),
        T=turning(".#./###/..."),
        S=turning(".##/##./..."),
        Z=turning("##./.##/..."),
        J=turning("#../###/..."),
        L=turning("..#/###/..."),
    )
    controls = _Controls
    headroom = 20
    shown_headroom = 1  # so that all of a new piece shows
    previews = 5
    hold = ghost = half_turns = scores_combos = True
    hard_drop_points = 2
    lock_delay = 30
    lock_restarts = 15
    clear_ticks = 12

    def deal(self, game: Game) -> Shape:
        """The 7-bag randomizer. The bag is a bit for each kind that has left it."""
        dealt = game.bag() % _WHOLE_BAG
        kind = game.dice.below(7)
        while dealt >> kind & 1:
            kind = game.dice.below(7)
        game.set_bag(dealt | 1 << kind)
        return self.first_shapes[kind]

    def spawn_y(self, game: Game, shape: Shape) -> int:
        x, y = self.spawn_x(shape), self.height
        return y - 1 if game.well.fits(shape, x, y) and game.well.fits(shape, x, y - 1) else y

    def kicks(self, shape: Shape, quarters: int) -> Kicks:
        if shape.kind == "O":
            return NO_KICKS
        return (_I_KICKS if shape.kind == "I" else _KICKS)[shape.state][quarters - 1]

    def period(self, level: int) -> int:
        return _ROW_MICROSECONDS[level - 1] * (MILLISECOND // 1000) if level < 20 else INSTANT

    def locks_out(self, game: Game) -> bool:
        return game.piece.y >= self.height

    def spin(self, game: Game) -> int:
        """Detect a T-spin by the three-corner rule."""
        piece = game.piece
        shape = piece.shape
        if shape.kind != "T" or piece.kick == NO_TURN:
            return NO_SPIN
        x, y = piece.x - shape.left + 1, piece.y + shape.depth - 1
        solid = in_front = 0
        for corner in range(4):
            dx, dy = _CORNERS[(shape.state + corner) % 4]
            if game.well.is_solid(x + dx, y + dy):
                solid += 1
                in_front += corner < 2
        if solid < 3:
            return NO_SPIN
        return FULL if in_front == 2 or piece.kick == 4 else MINI

    def score(self, game: Game, lock: Lock) -> int:
        points = _POINTS[lock.spin][lock.lines]
        if lock.lines:
            lock.back_to_back = game.chain(lock.lines == 4 or lock.spin != NO_SPIN)
            lock.garbage = _GARBAGE[lock.spin][lock.lines] + lock.back_to_back + _COMBO_GARBAGE[min(lock.combo, 11)]
            if lock.back_to_back:
                points += points // 2
            if lock.perfect:
                points += 3200 if lock.back_to_back and lock.lines == 4 else _PERFECT_POINTS[lock.lines]
                lock.garbage = 10
            points += 50 * lock.combo
        return points * game.level

    def level(self, game: Game) -> int:
        return game.setup.level + game.lines // 10


RULES = _Modern()
