"""A tkinter tutorial's game: a large well, pieces dealt any way up, in any colour."""

from __future__ import annotations

from core import gauges
from core.piece import MILLISECOND
from core.rules import RuleSet
from core.shapes import build, turning

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.game import Game
    from core.lock import Lock
    from core.shapes import Shape

_RISING_POINTS = (0, 10, 24, 39, 56)
_LEVEL_POINTS = 200


class _Wide(RuleSet):
    """A 16x30 well, which pays extra for clearing more lines than last time."""

    # The pivot is in the second row and second column of each picture.
    based_on = "wide"
    shapes = build(
        I=".#../.#../.#../.#.. ..../####/..../....",
        O=".##/.##/...",
        T=turning(".#./###/..."),
        S=".##/##./... #../##./.#.",
        Z="##./.##/... ..#/.##/.#.",
        J=turning(".../###/..#"),
        L=turning("..#/###/..."),
    )
    width = 16
    height = 30
    clear_ticks = 72
    blinks = 3
    extra_gauges = (gauges.TO_LEVEL,)
    colours = (
        0xF04040, 0xF07830, 0xF0B030, 0xF0F040, 0xB0E040, 0x50D050, 0x20A070, 0x40E0C0, 0x40D0F0,
        0x4090F0, 0x5060F0, 0x9060F0, 0xC850E8, 0xF060B8, 0xF8A8B0, 0xB08050, 0xE8E8E8,
    )  # fmt: skip

    def deal(self, game: Game) -> Shape:
        return self.shapes[game.dice.below(len(self.shapes))]

    def spawn_x(self, shape: Shape) -> int:
        return 6 + shape.left

    def spawn_y(self, game: Game, shape: Shape) -> int:
        nothing_above_pivot = shape.depth == shape.height
        pivot_y = self.height - (1 if nothing_above_pivot and shape.kind != "T" else 2)
        return pivot_y + 1 - shape.depth

    def period(self, level: int) -> int:
        return max(100, 1100 - 200 * level) * MILLISECOND

    def score(self, game: Game, lock: Lock) -> int:
        """`game.memory` holds the number of lines in the previous clear."""
        if not lock.lines:
            return 0
        previous = game.memory or 1
        game.remember(lock.lines)
        return _RISING_POINTS[lock.lines] if lock.lines > previous else 10 * lock.lines

    def level(self, game: Game) -> int:
        return game.score // _LEVEL_POINTS + 1

    def points_to_level(self, game: Game) -> int:
        return _LEVEL_POINTS - game.score % _LEVEL_POINTS


RULES = _Wide()
