"""A mode's own settings, before it is played. They are remembered."""

from __future__ import annotations

from core import settings
from core.app.choices import SETTINGS_KEY, chosen_settings
from core.app.screen import Item, Menu
from core.packing import pack
from core.words import explain, say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.app.app import App
    from core.app.screen import Screen


def mode_settings(app: App, rules: str, mode: str, behind: Screen) -> Menu:
    offered = [setting for setting in settings.of_mode(mode) if setting.steps]
    chosen = {"gravity": int(mode == "custom")}
    chosen.update(chosen_settings(app, mode))

    def play() -> None:
        with app.journal:
            pairs = [pack((setting.name, chosen.get(setting.name, 0))) for setting in offered]
            app.journal.put(SETTINGS_KEY + mode, b"".join(pairs))
        app.play(rules, mode)

    items = [Item(say("play"), play, about=explain(mode), game=(rules, mode))]
    return Menu(say(mode), items + [_item(setting, chosen) for setting in offered], lambda: app.show(behind))


def _item(setting: settings.Setting, chosen: dict[str, int]) -> Item:
    def change(step: int) -> str:
        steps, value = list(setting.steps), chosen.get(setting.name, 0)
        value = chosen[setting.name] = steps[((steps.index(value) if value in steps else 0) + step) % len(steps)]
        return say("off") if not value else say("on") if setting.highest == 1 else str(value)

    return Item(say("set-" + setting.name), None, change(0), change, explain("set-" + setting.name))
