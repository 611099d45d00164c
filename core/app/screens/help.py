"""HOW TO PLAY: the aim, and the controls as they are now bound."""

from __future__ import annotations

from core import controls
from core.app import buttons
from core.app.button_map import button_map
from core.app.screen import Item, Menu
from core.words import explain, say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.app.app import App
    from core.app.screen import Screen

_KEYS = (("key-down", buttons.DOWN), ("key-up", buttons.UP), ("key-a", buttons.A), ("key-b", buttons.B))
_MEANINGS = {
    controls.SOFT: "does-soft-drop",
    controls.HARD: "does-hard-drop",
    controls.CW: "does-turn-right",
    controls.CCW: "does-turn-left",
    controls.HALF: "does-half-turn",
    controls.HOLD: "hold",
}


def how_to_play(app: App, behind: Screen | None = None) -> Menu:
    def leave() -> None:
        app.go_back(behind)

    notes = app.host.controls() or [(say(key), say(meaning)) for key, meaning in _handheld_controls(app)]
    return Menu(say("how-to-play"), [Item(say("ok"), leave, about=explain("how-to-play"))], leave, notes)


def _handheld_controls(app: App) -> list[tuple[str, str]]:
    does, missing = button_map(app.options), app.host.missing_buttons
    has_hold, has_start = buttons.HOLD not in missing, buttons.START not in missing
    lines = [("key-sideways", "does-move")]
    lines += [(key, _MEANINGS[does[button]]) for key, button in _KEYS if does[button] in _MEANINGS]
    lines += [("key-hold", "hold")] * has_hold
    lines += [("key-start" if has_start else "key-both", "does-pause")]
    lines += [("key-restart", "again")] * (has_hold and has_start)
    return lines + [("key-undo", "undo")] * has_hold
