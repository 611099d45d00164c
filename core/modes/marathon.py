"""Score what you can in 150 lines."""

from core.mode import Mode


class _Marathon(Mode):
    goal_lines = 150


MODE = _Marathon
