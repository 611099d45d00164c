"""Clear 40 lines with the fewest presses. A wasteful placement is taken back, with its drop's points."""

from core.modes.sprint import Sprint


class _Finesse(Sprint):
    SAVED = Sprint.SAVED + ("_earned",)
    gauges = ("FAULTS", "LEFT", "TIME")
    _earned = 0

    def accepts(self) -> bool:
        piece = self.game.piece
        self.advice = ""
        if self.judge():
            self.advice = self.routes.describe(piece.shape, piece.x)
            self.game.score = self._earned
        return not self.advice

    def locked(self) -> None:
        self._earned = self.game.score
        Sprint.locked(self)


MODE = _Finesse
