"""Loading and unloading by hand, from before firmware/module_cache.py."""

from __future__ import annotations

import sys

from core import catalog
from firmware.module_cache import unload

_EARLY = ("core.game", "core.shapes", "core.modes", "core.picture.gauge")
_FOR_PLAY = ("core.recorder", "core.app.screens.play", "core.picture.stage_view")
_OCCASIONAL = ("core.app.screens.", "core.rules.", "core.modes.", "core.bot.", "core.routes", "core.replay.playback")


class Loop:
    """The attribute that the loop had in 1.0, and has since lost."""

    @property
    def imports(self) -> list[str]:
        """What was to be imported in idle moments. Now that happens as soon as it is given."""
        return []

    @imports.setter
    def imports(self, names: list[str]) -> None:
        for name in reversed(names):
            __import__(name)


def load_early() -> None:
    for name in _EARLY:
        __import__(name)


def wanted_soon(setup: catalog.Setup) -> list[str]:
    """What to import, one at a time from the end, while the title waits for a press."""
    return list(_FOR_PLAY + _modules_of(setup.rules, setup.mode))


def forget_all_but(rules: str, mode: str = "") -> None:
    """Let go of occasional modules. One that is in use lives on for as long as it is."""
    for name in list(sys.modules):
        is_occasional = name not in _FOR_PLAY and any([name.startswith(start) for start in _OCCASIONAL])
        if is_occasional and name not in _modules_of(rules, mode):
            unload(name)


def _modules_of(rules: str, mode: str) -> tuple[str, str]:
    return "core.modes." + (mode.split("-")[0] or "endless"), "core.rules." + rules
