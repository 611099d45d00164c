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
    controls.HOLD: "does-swap",
}


def how_to_play(app: App, behind: Screen | None = None) -> Menu:
    def leave() -> None:
        app.go_back(behind)

    notes = app.host.controls() or [
        (key and say(key), meaning and say(meaning)) for key, meaning in _handheld_controls(app)
    ]
    return Menu(say("how-to-play"), [Item(say("ok"), leave, about=explain("how-to-play"))], leave, notes)


def _handheld_controls(app: App) -> list[tuple[str, str]]:
    does, missing = button_map(app.options), app.host.missing_buttons
    has_up, has_b, has_hold, has_start = [
        button not in missing for button in (buttons.UP, buttons.B, buttons.HOLD, buttons.START)
    ]
    lines = [("key-sideways", "does-move")]
    lines += [(key, _MEANINGS[does[each]]) for key, each in _KEYS if does[each] in _MEANINGS and each not in missing]
    lines += [("key-down-twice", "does-drop")] * (not has_up)
    lines += [("key-hold" if has_hold else "key-long-a", "does-swap")] * (has_hold or not has_b)
    lines += [("key-start" if has_start else "key-both" if has_b else "key-longer-a", "does-pause")]
    lines += [("key-restart", ""), ("", "restart")] * (has_hold and has_start)
    lines += [("key-undo", "undo")] * has_hold
    return lines + [("key-left", "does-go-back")] * (not has_b)
