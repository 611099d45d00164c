"""Clear 40 lines with the fewest presses."""

from core.gauges import FAULTS, LEFT, TIME
from core.modes.sprint import Sprint
from core.words import say

_STEPS = "step-drop step-tap-left step-tap-right step-far-left step-far-right does-turn-right does-turn-left".split()
_LINE_TICKS = 50


class Finesse(Sprint):
    """A sprint that takes back each placement with a finesse fault, and the points for its drop."""

    layout = "finesse"
    gauges = (FAULTS, LEFT, TIME)
    earned = 0

    def accepts(self) -> bool:
        piece = self.game.piece
        self.advice = ""
        if self.judge():
            self.advice = self.routes.describe(piece.shape, piece.x)
            steps = [say(_STEPS[move]) for move in self.routes.moves(piece.shape, piece.x) or [0]]
            self.advice_lines = [
                say("extra-key" if self.wasted == 1 else "extra-keys", self.wasted),
                say("try-step", steps[0]),
            ] + [say("then-step", step) for step in steps[1:]]
            self.refused = (piece.shape, piece.x, piece.y)
            self._refused_at = self.game.ticks
            self.game.award(self.earned - self.game.score)
        return not self.advice

    def advice_line(self) -> str:
        """The fault, and then each press that would have done, in turn."""
        lines = self.advice_lines
        return lines[(self.game.ticks - self._refused_at) // _LINE_TICKS % len(lines)]

    def locked(self) -> None:
        self.earned = self.game.score
        Sprint.locked(self)


MODE = Finesse
