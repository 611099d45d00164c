"""The 1989 NES game (NTSC)."""

from __future__ import annotations

from core.controls import SOFT, Controls
from core.piece import TICK
from core.rules import RuleSet
from core.shapes import build, turning

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.game import Game
    from core.lock import Lock
    from core.shapes import Shape

_ROW_TICKS = (48, 43, 38, 33, 28, 23, 18, 13, 8, 6) + (5,) * 3 + (4,) * 3 + (3,) * 3 + (2,) * 10 + (1,)
_POINTS = (0, 40, 100, 300, 1200)
_NO_PUSH = -1


class _Controls(Controls):
    """NES controls. Both directions share one DAS charge, which lasts between pieces.

    A press of Down soft drops ("pushes") one piece only, and only while no direction is held.
    """

    layout = "classic"

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.delay, self.rate = 16, 6  # DAS and ARR
        self.shift_charge = self.push_ticks = 0
        self.push_from = _NO_PUSH

    def press_sideways(self) -> None:
        if self.game.setup.format >= 3:
            self.push_from = _NO_PUSH
        if self.game.piece.in_play and not self.held >> SOFT:
            self.shift_charge = 0 if self.shift() else self.delay

    def press_down(self) -> None:
        piece = self.game.piece
        if piece.in_play and (self.held == 1 << SOFT or self.game.setup.format < 3):
            self.push_from, self.push_ticks = piece.y, 0
            self.game.start_falling()

    def release(self, control: int) -> None:
        Controls.release(self, control)
        if control == SOFT:
            self.push_from = _NO_PUSH

    def charge_fully(self) -> None:
        self.shift_charge = self.delay - 1

    def repeat(self) -> None:
        if self.push_from != _NO_PUSH:
            self.push_ticks += 1
            if self.push_ticks % 2 == 0:
                self.game.step_down(True)
        elif not self.held >> SOFT:
            self.shift_charge += 1
            if self.shift_charge >= self.delay:
                self.shift_charge = self.delay - self.rate if self.shift() else self.delay

    def piece_locked(self) -> None:
        if self.push_from != _NO_PUSH:
            self.game.award(max(0, self.push_from - self.game.piece.y))
        self.push_from = _NO_PUSH


class _Classic(RuleSet):
    """NES rules: Nintendo rotation (NRS) with no kicks, a randomizer that rerolls a repeat once, and ARE."""

    based_on = "classic"
    shapes = build(
        I="..../..../####/.... ..#./..#./..#./..#.",
        O="##/##",
        T=turning(".../###/.#."),
        S=".../.##/##. .#./.##/..#",
        Z=".../##./.## ..#/.##/.#.",
        J=turning(".../###/..#"),
        L=turning(".../###/#.."),
    )
    controls = _Controls
    headroom = 2
    hard_drop = False
    first_fall_ticks = 96
    down_restarts_fall = spawn_may_overlap = True
    clear_ticks = 18

    def deal(self, game: Game) -> Shape:
        roll = game.dice.below(8)
        if roll == 7 or (game.queue and self.first_shapes[roll].index == game.queue[-1]):
            roll = game.dice.below(7)
        return self.first_shapes[roll]

    def spawn_x(self, shape: Shape) -> int:
        return 5 - shape.width // 2

    def period(self, level: int) -> int:
        return _ROW_TICKS[min(level, 29)] * TICK

    def locks_out(self, game: Game) -> bool:
        piece = game.piece
        return not game.well.fits(piece.shape, piece.x, piece.y)

    def score(self, game: Game, lock: Lock) -> int:
        return _POINTS[lock.lines] * (self.level(game) + 1)

    def level(self, game: Game) -> int:
        start = game.setup.level
        first_rise = min(10 * start + 10, max(100, 10 * start - 50))
        return start if game.lines < first_rise else start + 1 + (game.lines - first_rise) // 10

    def entry_ticks(self, lock: Lock) -> int:
        return min(18, 10 + 2 * ((lock.y + 2) // 4))


RULES = _Classic()
