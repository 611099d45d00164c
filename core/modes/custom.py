"""A game whose goal, gravity and garbage the player chooses."""

from __future__ import annotations

from core.gauges import LEFT, LINES, SCORE, TIME
from core.modes import Mode
from core.modes.survival import Rising

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.game import Game


class _Custom(Rising):
    """A mode that reads all its parameters from the setup's settings."""

    def __init__(self, game: Game) -> None:
        self._settings = settings = game.setup.settings
        super().__init__(game)
        self.goal_lines = settings.get("lines", 0)
        self._last_tick = 60 * settings.get("seconds", 0)
        self._gravity = settings.get("gravity", 1)
        self.has_gravity = self._gravity > 0
        self.hides_stack = bool(settings.get("invisible"))
        self.gauges = (TIME, LEFT, LINES) if self.goal_lines else (SCORE, TIME, LINES)

    def read(self, gauge: str) -> int:
        return self._last_tick - self.game.ticks if gauge == TIME and self._last_tick else Mode.read(self, gauge)

    def period(self, level: int) -> int:
        return self.game.rules.period(self._gravity or level)

    def rise_ticks(self) -> int:
        return 60 * self._settings.get("rise", 0)

    def begin(self) -> None:
        for _ in range(self._settings.get("garbage", 0)):
            self.raise_row()

    def tick(self) -> None:
        Rising.tick(self)
        if 0 < self._last_tick <= self.game.ticks:
            self.game.end(True)


MODE = _Custom
