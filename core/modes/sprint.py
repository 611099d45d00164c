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
    layout = "sprint"
    gauges = (TIME, LEFT, FAULTS)
    goal_lines = 40
    tallies = ("faults",)

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.routes = Routes(game.rules)
        self.faults = 0  # placements that took more presses than they need
        self.presses = 0
        self.splits: list[int] = [0] * (self.goal_lines // SPLIT_LINES)  # the tick at which each ten lines were cleared
        self._taps_only = game.setup.settings.get("taps")
        self.run = 0  # of taps in one direction, negative for left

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
        # The table knows only pieces dropped from above: a tuck or a spin needs more.
        dropped = well.landing(piece.shape, piece.x, well.ceiling) == piece.y
        wasteful = dropped and self.presses > self.routes.presses(piece.shape, piece.x)
        self.faults += wasteful
        self.presses = 0
        return wasteful

    def _follow_run(self, dx: int) -> None:
        """A terminal with no releases sends a held key as taps, so a run of them that ends at a wall is one press."""
        if self.run and self.run * dx <= 0:
            piece = self.game.piece
            if piece.x == (0 if self.run < 0 else self.game.well.width - piece.shape.width):
                self.presses -= abs(self.run) - 1
            self.run = 0
        self.run += dx


MODE = Sprint
