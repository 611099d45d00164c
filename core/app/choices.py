"""What the player chose last time: the game, and a mode's settings."""

from __future__ import annotations

from core import catalog
from core.packing import Reader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.app.app import App

SETTINGS_KEY = "settings "  # followed by the mode's name


def last_played(app: App) -> catalog.Setup:
    reader = Reader(app.journal.get("last"))
    try:
        setup = catalog.Setup(reader.text(), reader.text(), reader.number())
        if setup.mode in catalog.modes(setup.rules):
            return setup
    except ValueError:  # none yet, or rules that have since been removed
        pass
    return catalog.Setup(mode="marathon")


def chosen_settings(app: App, mode: str) -> dict[str, int]:
    """A game's settings: those chosen in the mode's menu, and those that follow from the options and the host."""
    settings = {}
    reader = Reader(app.journal.get(SETTINGS_KEY + mode))
    while reader.has_more():
        name = reader.text()
        settings[name] = reader.number()
    if app.options.instant:
        settings["instant_clears"] = 1
    if mode in ("sprint", "finesse") and not app.host.has_releases:
        settings["taps"] = 1
    if mode == "practice" and app.host.undo_depth:
        settings["undo_depth"] = app.host.undo_depth
    return settings
