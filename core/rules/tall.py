"""A pygame tutorial's game: a tall well with an open top."""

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

_POINTS = (0, 100, 300, 700, 1500)


class _Tall(RuleSet):
    """A 10x25 well, whose speed rises with the score."""

    based_on = "tall"
    shapes = build(
        I=".#../.#../.#../.#.. ..../..../####/....",
        O="##/##",
        T=turning(".#./###/..."),
        S=".##/##./... #../##./.#.",
        Z="##./.##/... .#./##./#..",
        J=turning("#../###/..."),
        L=turning("..#/###/..."),
    )
    height = 25
    headroom = 8  # more than any turn of a new piece can reach
    down_restarts_fall = True
    level_name = gauges.SPEED

    def deal(self, game: Game) -> Shape:
        family = self.first_shapes[game.dice.below(7)].family
        return family[game.dice.below(len(family))]

    def spawn_x(self, shape: Shape) -> int:
        last_column = shape.left + shape.width - 1
        return (9 - last_column) // 2 + shape.left

    def spawn_y(self, game: Game, shape: Shape) -> int:
        return self.height

    def period(self, level: int) -> int:
        return max(50, 500 - 30 * level) * MILLISECOND

    def locks_out(self, game: Game) -> bool:
        return game.piece.y + game.piece.shape.height >= self.height

    def score(self, game: Game, lock: Lock) -> int:
        return _POINTS[lock.lines]

    def level(self, game: Game) -> int:
        return game.score // 10000


RULES = _Tall()
