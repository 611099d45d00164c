"""Which of our code is in memory. A Pico takes 1.5 s to compile a game, and has no room for all five."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.catalog import Setup

# As much as there is time for before the title.
_EARLY = ("core.game", "core.shapes", "core.modes", "core.picture.gauge")
_LATER = (
    "recorder app.stage app.jukebox app.play picture.layer picture.well_view picture.stage_view"
    " saves.scores replay.encoding replay.snapshot app.pause app.resume"
)


def load_early() -> None:
    for name in _EARLY:
        __import__(name)


def wanted_soon(setup: Setup) -> list[str]:
    """What to import, one at a time from the end, while the title waits for a press."""
    names = ["rules." + setup.rules, "modes." + setup.mode.split("-")[0]] + _LATER.split()
    names.reverse()
    return ["core." + name for name in names]


def forget_rules_except(rules: str) -> None:
    for name in list(sys.modules):
        if name.startswith("core.rules.") and name != "core.rules." + rules:
            del sys.modules[name]
            delattr(sys.modules["core.rules"], name.split(".")[2])
