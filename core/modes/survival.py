"""Last as long as you can on a floor that rises, ever faster."""

from __future__ import annotations

from core.dice import Dice
from core.gauges import LINES, SCORE, TIME
from core.modes import Mode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.game import Game

_FIRST_TICKS, _FEWER_A_ROW, _FEWEST_TICKS = 240, 3, 30


class Rising(Mode):
    """A mode in which rows of garbage rise on a timer, whether or not a piece locks."""

    layout = "rising"
    gauges = (TIME, LINES, SCORE)
    levels_rise = False

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.holes = Dice(game.setup.seed + 1)  # a separate RNG, so that a seed deals alike in every mode
        self.hole = self.risen = 0
        self.next_rise = self.rise_ticks()

    def rise_ticks(self) -> int:
        """The ticks until the next row rises. 0 means that none ever does."""
        return max(_FEWEST_TICKS, _FIRST_TICKS - _FEWER_A_ROW * self.risen)

    def tick(self) -> None:
        if self.game.ticks == self.next_rise and not self.game.over:
            self.risen += 1
            self.next_rise += self.rise_ticks()
            self.raise_row()

    def raise_row(self) -> None:
        width = self.game.well.width
        self.hole = (self.hole + 1 + self.holes.below(width - 1)) % width  # never in the last hole's column
        if not self.game.add_garbage(1, self.hole):
            self.game.end(False)


MODE = Rising
