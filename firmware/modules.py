"""Which of our code is in memory. A Pico takes 1.5 s to compile a game, and has no room for everything."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.catalog import Setup

# As much as there is time for before the title.
_EARLY = ("core.game", "core.shapes", "core.modes", "core.picture.gauge")
_LATER = (
    "recorder app.stage app.jukebox app.screens.play picture.layer picture.well_view picture.stage_view"
    " saves.scores replay.encoding replay.snapshot app.screens.pause app.screens.resume"
)
# What goes again after use, besides rule sets and modes. With all of it in memory, Versus doesn't fit.
_OCCASIONAL = (
    "core.bot.judge", "core.bot.search", "core.bot.player", "core.routes", "core.replay.playback",
    "core.app.screens.resume", "core.app.screens.watch", "core.app.screens.results", "core.app.figures",
    "core.app.screens.games", "core.app.screens.options", "core.app.screens.scores", "core.picture.font",
    "core.picture.lettering", "firmware.wiring.settings", "firmware.wiring.settings_file",
    "firmware.wiring.wiring_test", "firmware.parts.battery", "firmware.parts.driver", "adafruit_ssd1306",
)  # fmt: skip


def load_early() -> None:
    for name in _EARLY:
        __import__(name)


def wanted_soon(setup: Setup) -> list[str]:
    """What to import, one at a time from the end, while the title waits for a press."""
    names = ["rules." + setup.rules, "modes." + setup.mode.split("-")[0]] + _LATER.split()
    names.reverse()
    return ["firmware.name_table"] + ["core." + name for name in names]


def forget_all_but(rules: str, mode: str = "") -> None:
    """Let go of occasional modules. One that is in use lives on for as long as it is."""
    kept = ("core.rules." + rules, "core.modes." + mode.split("-")[0])
    for name in list(sys.modules):
        occasional = name in _OCCASIONAL or name.startswith("core.rules.") or name.startswith("core.modes.")
        if occasional and name not in kept:
            del sys.modules[name]
            if "." in name:
                package, attribute = name.rsplit(".", 1)
                delattr(sys.modules[package], attribute)
