"""The player's options. A new one is an entry at the end of OPTIONS, and an attribute."""

from __future__ import annotations

from core.packing import Reader, pack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from core.saves.journal import Journal

_KEY = "options"
_SWITCH = {0: "OFF", 1: "ON"}
_INSTANT = {0: "MAX"}

# Attribute, label, values, and the names of those that aren't shown as numbers. Saved in this order.
OPTIONS: tuple[tuple[str, str, Sequence[int], dict[int, str]], ...] = (
    ("delay", "REPEAT DELAY", range(1, 21), {}),
    ("rate", "REPEAT RATE", range(9), _INSTANT),
    ("soft", "SOFT DROP", (5, 10, 20, 40, 0), _INSTANT),
    ("ghost", "GHOST", range(2), _SWITCH),
    ("previews", "PREVIEWS", range(6), {}),
    ("up", "UP KEY", range(5), {0: "DROP", 1: "TURN", 2: "180", 3: "HOLD", 4: "OFF"}),
    ("swap", "SWAP TURNS", range(2), _SWITCH),
    ("sound", "SOUND", range(2), _SWITCH),
    ("music", "MUSIC", range(2), _SWITCH),
    ("brightness", "BRIGHTNESS", range(1, 5), {}),
)


class Options:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self.delay, self.rate, self.soft = 10, 2, 20
        self.ghost = self.sound = self.music = 1
        self.up = self.swap = 0
        self.previews = 5
        self.brightness = 3
        reader = Reader(journal.get(_KEY))
        for name, _, values, _ in OPTIONS:
            if reader.has_more():
                value = reader.number()
                if value in values:
                    setattr(self, name, value)
        self._saved = self._packed()

    def save(self) -> None:
        if self._packed() != self._saved:
            self._saved = self._packed()
            with self._journal:
                self._journal.put(_KEY, self._saved)

    def _packed(self) -> bytes:
        return pack([getattr(self, option[0]) for option in OPTIONS])
