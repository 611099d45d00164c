"""Clear 40 lines against the clock."""

from __future__ import annotations

from core import controls
from core.gauges import FAULTS, LEFT, TIME
from core.modes import Mode
from core.routes import Routes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.game import Game

SPLIT_LINES = 10


class Sprint(Mode):
    """A 40-line race that records splits and counts finesse faults."""

    layout = "sprint"
    gauges = (TIME, LEFT, FAULTS)
    goal_lines = 40
    tallies = ("faults",)
    wasted = 0  # the presses that the last piece took beyond those that it needed

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.routes = Routes(game.rules)
        self.faults = 0  # placements that took more presses than they need
        self.presses = 0
        self.splits: list[int] = [0] * (self.goal_lines // SPLIT_LINES)  # the tick at which each ten lines were cleared
        self._taps_only = game.setup.settings.get("taps")
        self.run = 0  # the number of taps in a row in one direction, negative for left

    def read(self, gauge: str) -> int:
        return self.faults if gauge == FAULTS else Mode.read(self, gauge)

    def pressed(self, control: int) -> None:
        if self._taps_only and self.game.piece.in_play:
            self._follow_run(-1 if control == controls.LEFT else int(control == controls.RIGHT))
        if control == controls.HOLD:
            if self.game.may_hold:
                self.presses = 0
        elif control != controls.SOFT and control != controls.HARD and self.game.piece.in_play:
            self.presses += 1

    def accepts(self) -> bool:
        self.judge()
        return True

    def locked(self) -> None:
        for split in range(min(len(self.splits), self.game.lines // SPLIT_LINES)):
            self.splits[split] = self.splits[split] or self.game.ticks
        Mode.locked(self)

    def judge(self) -> bool:
        """Count a fault if the piece about to lock took too many presses, and say whether it did."""
        self._follow_run(0)
        piece, well = self.game.piece, self.game.well
        # `Routes` knows only pieces dropped from above, so a tuck or a spin is never a fault.
        dropped = well.landing(piece.shape, piece.x, well.ceiling) == piece.y
        self.wasted = self.presses - self.routes.presses(piece.shape, piece.x) if dropped else 0
        self.faults += self.wasted > 0
        self.presses = 0
        return self.wasted > 0

    def _follow_run(self, dx: int) -> None:
        """Count a run of taps that ends at a wall as one press: some terminals send a held key as taps."""
        if self.run and self.run * dx <= 0:
            piece = self.game.piece
            if piece.x == (0 if self.run < 0 else self.game.well.width - piece.shape.width):
                self.presses -= abs(self.run) - 1
            self.run = 0
        self.run += dx


MODE = Sprint
