"""The player's options. A new one is an attribute, an entry at the end of TABLE, and two lines of words."""

from __future__ import annotations

from collections import namedtuple

from core.packing import Reader, pack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.saves.journal import Journal

_KEY = "options"
_SWITCH = ("off", "on")
_INSTANT = ("max",)

# An option's `words` name its values from 0 up, and the rest show as numbers. Options are stored in this order.
Option = namedtuple("Option", ("name", "values", "words"))
TABLE = (
    Option("delay", range(1, 21), ()),
    Option("rate", range(9), _INSTANT),
    Option("soft", (5, 10, 20, 40, 0), _INSTANT),
    Option("ghost", range(2), _SWITCH),
    Option("previews", range(6), ()),
    Option("up", range(5), ("up-drops", "up-turns", "up-half-turns", "hold", "off")),
    Option("swap", range(2), _SWITCH),
    Option("sound", range(2), _SWITCH),
    Option("music", range(2), _SWITCH),
    Option("brightness", range(1, 5), ()),
    Option("instant", range(2), _SWITCH),
)


class Options:
    """The options as attributes, read from the journal. `delay` is DAS and `rate` is ARR, both in ticks."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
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
        return pack([getattr(self, option.name) for option in TABLE])
