"""Clear 200 lines at instant gravity (20G), for a grade."""

from __future__ import annotations

from core.gauges import GRADE, LEFT, SCORE
from core.modes import Mode
from core.piece import INSTANT

_GRADE_POINTS = 1500  # grade n takes n squared times this
_BEST_GRADE = 20
_SHORTEST_DELAY = 11


class _Master(Mode):
    """A 20G mode whose lock delay shrinks at each level."""

    gauges = (SCORE, GRADE, LEFT)
    goal_lines = 200
    tallies = ("grade",)

    @property
    def grade(self) -> int:
        grade = _BEST_GRADE
        while grade * grade * _GRADE_POINTS > self.game.score:
            grade -= 1
        return grade

    def read(self, gauge: str) -> int:
        return self.grade if gauge == GRADE else Mode.read(self, gauge)

    def period(self, level: int) -> int:
        return INSTANT

    def lock_delay(self, level: int) -> int:
        return max(_SHORTEST_DELAY, self.game.rules.lock_delay + 1 - level)


MODE = _Master
