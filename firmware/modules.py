"""Which of our code is in memory. A Pico takes 1.5 s to compile a game, and has no room for everything."""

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
# What goes again after use, besides rule sets and modes. With all of it in memory, Versus doesn't fit.
_OCCASIONAL = (
    "core.bot.judge", "core.bot.search", "core.bot.player", "core.routes", "core.replay.playback",
    "core.app.resume", "core.app.watch", "core.app.results", "core.app.figures", "core.app.game_menus",
    "core.app.option_menus", "core.app.score_menus", "core.picture.font", "core.picture.lettering",
    "firmware.settings", "firmware.settings_file", "firmware.wiring_test", "firmware.battery", "firmware.driver",
    "adafruit_ssd1306",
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
