"""Which code is in memory: on a board, code is heap, and there is no room for all of it.

What the table of screens calls resident is loaded first and stays. What a screen `needs` stays while it shows.
Everything else is forgotten as soon as a screen is drawn, and Python's own rule does the rest: a function keeps its
module alive for as long as anything can call it.
"""

from __future__ import annotations

import gc
import sys

from core.app.screens import RESIDENT
from core.loader import load
from core.words import forget_words

_ROOMY_BYTES = 130_000  # free once the resident code is in
_SPARE_BYTES = 42_000  # with less than this free, nothing is loaded before it is asked for


class Resident:
    def __init__(self) -> None:
        """Whatever is loaded by now stays too."""
        for name in RESIDENT:
            load(name, "__name__")
        self._staying = set(sys.modules)
        self._brought: dict[str, list[str]] = {}  # the modules that came with one that was needed
        self._needs: list[str] = []
        self._to_load: list[str] = []
        # Source takes a fifth more than the installer's build, and room to compile besides.
        self.is_cramped = __file__.endswith(".py") and _free_bytes() < _ROOMY_BYTES

    def keep(self, names: tuple[str, ...]) -> None:
        self._staying.update(names)

    def need(self, names: list[str]) -> None:
        self._needs, self._to_load = names, [] if self.is_cramped else names[:]

    def forget_the_rest(self, drawing: bool = False) -> None:
        """A screen that is `drawing` still needs the words, and has yet to say which rules it plays by."""
        kept = set(self._needs)
        for name in self._needs:
            kept.update(self._brought.get(name, ()))
        for name in set(sys.modules) - self._staying - kept:
            if not (drawing and name.startswith("core.rules.")):
                forget(name)
        if not drawing:
            forget_words()

    def load_ahead(self) -> bool:
        """Load one more of the needs, in an idle moment. False once there is none."""
        while self._to_load:
            name = self._to_load.pop(0)
            if name not in sys.modules and _free_bytes() > _SPARE_BYTES:
                before = list(sys.modules)
                load(name, "__name__")
                if name not in self._brought:
                    self._brought[name] = [other for other in sys.modules if other not in before]
                return True
        return False


def forget(name: str) -> None:
    del sys.modules[name]
    parts = name.rsplit(".", 1)
    package = sys.modules.get(parts[0])
    if package and parts[-1] in package.__dict__:
        delattr(package, parts[-1])


def _free_bytes() -> int:
    free: int = getattr(gc, "mem_free", lambda: _ROOMY_BYTES)()
    return free
