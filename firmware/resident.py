"""Which code is in memory: on a board, code is heap, and there is no room for all of it.

What the table of screens calls resident is loaded first and stays. Everything else is forgotten as soon as a screen
is drawn. Python's own rule does the rest: a function keeps its module alive for as long as anything can call it.
"""

from __future__ import annotations

import gc
import sys

from core.app.screens import FOLDER, SCREENS, USUAL_RULES
from core.loader import load

_ROOMY_BYTES = 130_000  # free once the resident code is in


class Resident:
    def __init__(self) -> None:
        """Whatever is loaded by now stays too."""
        load(USUAL_RULES, "RULES")
        for entry in SCREENS.values():
            if entry.resident:
                load(FOLDER + entry.file, entry.maker)
        self._staying = list(sys.modules)
        # Source takes a fifth more than the installer's build, and room to compile besides.
        self.is_cramped = __file__.endswith(".py") and getattr(gc, "mem_free", lambda: _ROOMY_BYTES)() < _ROOMY_BYTES

    def keep(self, names: tuple[str, ...]) -> None:
        self._staying += names

    def forget_the_rest(self) -> None:
        for name in list(sys.modules):
            if name not in self._staying:
                forget(name)


def forget(name: str) -> None:
    del sys.modules[name]
    parts = name.rsplit(".", 1)
    package = sys.modules.get(parts[0])
    if package and parts[-1] in package.__dict__:
        delattr(package, parts[-1])
