"""Clear ten rows of garbage against the clock."""

from __future__ import annotations

from core.dice import Dice
from core.gauges import LEFT, LINES, TIME
from core.modes import Mode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.game import Game


class _Dig(Mode):
    """A dig (cheese) race, which is won when no garbage is left."""

    layout = "dig"
    gauges = (TIME, LEFT, LINES)

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.left = 10

    def read(self, gauge: str) -> int:
        return self.left if gauge == LEFT else Mode.read(self, gauge)

    def begin(self) -> None:
        well = self.game.well
        dice = Dice(self.game.setup.seed + 1)  # a separate RNG, so that a seed deals alike in every mode
        hole = dice.below(well.width)
        for _ in range(self.left):
            self.game.add_garbage(1, hole)
            hole = (hole + 1 + dice.below(well.width - 1)) % well.width  # never in the last hole's column

    def locked(self) -> None:
        for y in range(self.left):  # the remaining garbage is always the lowest rows
            self.left -= self.game.lock.has_cleared(y)
        if not self.left:
            self.game.end(True)


MODE = _Dig
