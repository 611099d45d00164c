"""The keyboard's actions, and the keys that they have."""

from __future__ import annotations

from typing import NamedTuple

Bindings = dict[str, tuple[str, ...]]


class Action(NamedTuple):
    """An action's default keys."""

    keys: tuple[str, ...]
    note: str = ""  # its comment in a new keys.toml


ACTIONS = {
    "left": Action(("left", "a")),
    "right": Action(("right", "d")),
    "down": Action(("down", "s"), "soft drop"),
    "up": Action(("up", "w"), "turns clockwise; up in menus"),
    "drop": Action(("space",), "hard drop"),
    "cw": Action(("x",), "turns clockwise"),
    "ccw": Action(("z",), "turns anticlockwise"),
    "half_turn": Action(("v",)),
    "hold": Action(("c",)),
    "pause": Action(("p",)),
    "choose": Action(("enter",)),
    "back": Action(("escape",), "also pauses"),
    "restart": Action(("r",), "asks first in a long game"),
    "undo": Action(("u", "backspace"), "in practice"),
    "redo": Action(("y",), "in practice"),
    "hint": Action(("h",), "in practice and drills"),
    "edit": Action(("e",), "in practice, sets up a position"),
    "mirror": Action(("m",), "in practice"),
    "outline": Action(("o",), "in a drill, hides or shows it"),
    "practise": Action(("t",), "from this moment of a replay, and back to it"),
    "step_back": Action((",",), "by one piece, in a replay"),
    "step": Action((".",), "by one piece, in a replay"),
    "review": Action(("n",), "reviews a replay, and then goes to the next mistake"),
    "fumen": Action(("f",), "gives the position as fumen, in pause or in a replay"),
    "quit": Action(("q",), "asks first in a game"),
    "view": Action(("tab",), "switches to and from the handheld's picture"),
}
DEFAULTS: Bindings = {name: action.keys for name, action in ACTIONS.items()}
_MENU_ACTIONS = ("left", "right", "down", "up", "choose", "back")


def in_menus(keys: Bindings) -> Bindings:
    """The bindings for menus. The arrows, Enter and Esc work there whatever keys.toml says, so nobody is locked out.

    One of them keeps another use only if that is a menu action too, and its usual action has another key.
    """
    claimed = {key for action in (*_MENU_ACTIONS, "quit", "view") for key in keys.get(action, ())}
    found = dict(keys)
    for _ in _MENU_ACTIONS:  # taking a key back can leave another action with none
        for action in _MENU_ACTIONS:
            usual = DEFAULTS[action][0]
            if usual not in found.get(action, ()) and (usual not in claimed or not found.get(action)):
                found = {name: tuple(key for key in bound if key != usual) for name, bound in found.items()}
                found[action] = (usual, *found.get(action, ()))
    return found
