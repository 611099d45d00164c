"""The player's options, and how they are saved. core/saves/option_table.py lists their values."""

from __future__ import annotations

from core.packing import Reader, pack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.saves.journal import Journal

_KEY = "options"


class Options:
    """The options as attributes, read from the journal. `delay` is DAS and `rate` is ARR, both in ticks."""

    def __init__(self, journal: Journal) -> None:
        from core.saves.option_table import TABLE  # only here, so that it needn't stay in a board's memory

        self._journal, self._names = journal, [option.name for option in TABLE]
        self.delay, self.rate, self.soft = 10, 2, 20
        self.ghost = self.sound = self.music = 1
        self.up = self.swap = self.instant = 0
        self.previews = 5
        self.brightness = 3
        reader = Reader(journal.get(_KEY))
        for option in TABLE:
            if reader.has_more():
                value = reader.number()
                if value in option.values:
                    setattr(self, option.name, value)
        self._saved = self._packed()

    def handling(self) -> tuple[int, int, int]:
        return self.delay, self.rate, self.soft

    def save(self) -> None:
        packed = self._packed()
        if packed != self._saved:
            with self._journal:
                self._journal.put(_KEY, packed)
            self._saved = packed

    def _packed(self) -> bytes:
        return pack([getattr(self, name) for name in self._names])
