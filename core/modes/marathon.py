"""Score what you can in 150 lines."""

from core.modes import Mode


class _Marathon(Mode):
    goal_lines = 150


MODE = _Marathon
