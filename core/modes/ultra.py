"""Score what you can in two minutes."""

from core.gauges import LINES, SCORE, TIME
from core.modes import Mode

_TICKS = 2 * 60 * 60


class _Ultra(Mode):
    """A game that ends after two minutes, with a clock that counts down."""

    gauges = (SCORE, TIME, LINES)

    def read(self, gauge: str) -> int:
        return _TICKS - self.game.ticks if gauge == TIME else Mode.read(self, gauge)

    def tick(self) -> None:
        if self.game.ticks >= _TICKS:
            self.game.end(True)


MODE = _Ultra
