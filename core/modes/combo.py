"""A well four wide: clear a line with every piece, for as long as you can."""

from __future__ import annotations

from core.gauges import COMBO, LINES, TIME
from core.modes import Mode

# Each piece brings four cells and each line takes four, so these three are what is left after every clear.
_RESIDUE = (0b0001, 0b0011)


class _Combo(Mode):
    """Four-wide combo training, which ends when the combo breaks."""

    gauges = (COMBO, LINES, TIME)
    levels_rise = False
    width = 4

    def begin(self) -> None:
        if not self.game.well.top:
            self.game.arrange(_RESIDUE, (), self.game.held)

    def locked(self) -> None:
        if self.game.lines and not self.game.lock.lines:  # the first clear may take some building
            self.game.end(True)


MODE = _Combo
