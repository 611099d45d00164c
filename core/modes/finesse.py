"""Clear 40 lines with the fewest presses. A wasteful placement is taken back."""

from core.modes.sprint import Sprint


class _Finesse(Sprint):
    gauges = ("FAULTS", "LEFT", "TIME")

    def accepts(self) -> bool:
        piece = self.game.piece
        self.advice = self.routes.describe(piece.shape, piece.x) if self.judge() else ""
        return not self.advice


MODE = _Finesse
