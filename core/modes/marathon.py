"""Score what you can in 150 lines."""

from core.modes import Mode


class _Marathon(Mode):
    """A game that is won at 150 lines."""

    goal_lines = 150


MODE = _Marathon
