"""Clear 40 lines with the fewest presses."""

from core.gauges import FAULTS, LEFT, TIME
from core.modes.sprint import Sprint


class _Finesse(Sprint):
    """A sprint that takes back each placement with a finesse fault, and the points for its drop."""

    layout = "finesse"
    gauges = (FAULTS, LEFT, TIME)
    earned = 0

    def accepts(self) -> bool:
        piece = self.game.piece
        self.advice = ""
        if self.judge():
            self.advice = self.routes.describe(piece.shape, piece.x)
            self.game.award(self.earned - self.game.score)
        return not self.advice

    def locked(self) -> None:
        self.earned = self.game.score
        Sprint.locked(self)


MODE = _Finesse
