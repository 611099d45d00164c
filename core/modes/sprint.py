"""Clear 40 lines against the clock."""

from __future__ import annotations

from core.controls import HARD, HOLD, SOFT
from core.modes import Mode
from core.routes import Routes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.game import Game


class Sprint(Mode):
    SAVED: tuple[str, ...] = ("faults", "_presses")
    gauges = ("TIME", "LEFT", "FAULTS")
    goal_lines = 40
    tallies = ("faults",)

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.routes = Routes(game.rules)
        self.faults = 0  # placements that took more presses than they need
        self._presses = 0

    def read(self, gauge: str) -> int:
        return self.faults if gauge == "FAULTS" else Mode.read(self, gauge)

    def pressed(self, control: int) -> None:
        if control == HOLD:
            if self.game.may_hold:
                self._presses = 0
        elif control != SOFT and control != HARD and self.game.piece.in_play:
            self._presses += 1

    def accepts(self) -> bool:
        self.judge()
        return True

    def judge(self) -> bool:
        """Count a fault if the piece about to lock took too many presses, and say whether it did."""
        piece, well = self.game.piece, self.game.well
        # The table knows only pieces dropped from above: a tuck or a spin needs more.
        dropped = well.landing(piece.shape, piece.x, well.ceiling) == piece.y
        wasteful = dropped and self._presses > self.routes.presses(piece.shape, piece.x)
        self.faults += wasteful
        self._presses = 0
        return wasteful


MODE = Sprint
