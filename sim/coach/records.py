"""What is kept of each drill, with the saves."""

from __future__ import annotations

from typing import NamedTuple

from core.packing import Reader, pack
from core.saves.journal import Journal


class Record(NamedTuple):
    """A drill's figures. A try is clean if it has no wrong piece and no hint."""

    streak: int = 0  # of clean tries
    best_streak: int = 0
    best_ticks: int = 0  # of a clean try; 0 for none yet
    hides_outline: int = 0

    def after_clean_try(self, ticks: int) -> Record:
        streak, best = self.streak + 1, min(ticks, self.best_ticks or ticks)
        return self._replace(streak=streak, best_streak=max(streak, self.best_streak), best_ticks=best)


def record_of(journal: Journal, drill: str) -> Record:
    try:
        return Record(*Reader(journal.get("drill " + drill)).numbers(len(Record._fields)))
    except ValueError:  # none yet
        return Record()


def keep_record(journal: Journal, drill: str, record: Record) -> None:
    with journal:
        journal.put("drill " + drill, pack(record))
