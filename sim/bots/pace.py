"""A bot's pace, in pieces a second: from --pace, or as it was last set in the menu."""

from __future__ import annotations

from core.packing import Reader, pack
from core.saves.journal import Journal
from sim.errors import UserError

USUAL_PACE = 2.0
_SLOWEST, _FASTEST = 0.1, 30.0
_STEPS = (0.25, 0.5, 0.75, 1.0, 1.25, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0)
_KEY = "bot-pace"  # the saved value is one number: the pace, in hundredths


def checked_pace(pace: float) -> float:
    if not _SLOWEST <= pace <= _FASTEST:
        raise UserError(f"the pace is from {_SLOWEST:g} to {_FASTEST:g} pieces a second, not {pace:g}")
    return pace


class PaceSetting:
    """The pace option. A pace from --pace applies to this run, until the player changes the option."""

    def __init__(self, journal: Journal, flag: float | None) -> None:
        self._journal = journal
        try:
            saved = Reader(journal.get(_KEY)).number() / 100
        except ValueError:  # none yet
            saved = USUAL_PACE
        self.value = checked_pace(flag) if flag is not None else saved if saved in _STEPS else USUAL_PACE

    def change(self, step: int) -> str:
        if step:
            steps = sorted({*_STEPS, self.value})
            self.value = steps[(steps.index(self.value) + step) % len(steps)]
            with self._journal:
                self._journal.put(_KEY, pack([round(self.value * 100)]))
        return f"{self.value:g}"
