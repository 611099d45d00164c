"""Which keys do what, and the TOML file that changes it."""

from __future__ import annotations

import json
import string
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from sim.errors import UserError, decode_text, read_input

Bindings = dict[str, tuple[str, ...]]

MAX_BYTES = 1 << 16
_ACTIONS = {
    "left": (("left", "a"), ""),
    "right": (("right", "d"), ""),
    "down": (("down", "s"), "soft drop"),
    "up": (("up", "w"), "turns clockwise; up in menus"),
    "drop": (("space",), "hard drop"),
    "cw": (("x",), "turns clockwise"),
    "ccw": (("z",), "turns anticlockwise"),
    "half_turn": (("v",), ""),
    "hold": (("c",), ""),
    "pause": (("p",), ""),
    "choose": (("enter",), ""),
    "back": (("escape",), "also pauses"),
    "restart": (("r",), "asks first"),
    "quit": (("q",), "asks first in a game"),
    "view": (("tab",), "switches to and from the handheld's picture"),
}
DEFAULTS: Bindings = {action: keys for action, (keys, _) in _ACTIONS.items()}
_NAMED_KEYS = (
    *("left", "right", "up", "down", "space", "enter", "escape", "tab", "backspace"),
    *("insert", "delete", "home", "end", "pgup", "pgdown", "left_shift", "right_shift"),
    *(f"f{number}" for number in range(1, 13)),
)
_OTHER_SPELLINGS = {"esc": "escape", "return": "enter", "pageup": "pgup", "pagedown": "pgdown", "del": "delete"}


def template() -> str:
    lines = [
        "# Pocketmino's keys. Give each action a key or a list of keys: a letter, digit or sign, or one of",
        "# left right up down space enter escape tab backspace insert delete home end pgup pgdown f1 to f12.",
        "# Terminals that report releases also have left_shift and right_shift.",
        "",
        "[keys]",
    ]
    lines += [
        f"{action} = {json.dumps(keys)}" + (f"  # {note}" if note else "") for action, (keys, note) in _ACTIONS.items()
    ]
    return "\n".join(lines) + "\n"


def read(path: Path) -> Bindings:
    """An action that the file leaves out keeps those of its usual keys that the file doesn't take."""
    import tomllib  # only now: most people have no file, and the title shouldn't wait

    try:
        table = tomllib.loads(decode_text(read_input(path, MAX_BYTES), path).replace("\N{NO-BREAK SPACE}", " "))
    except (tomllib.TOMLDecodeError, RecursionError, ValueError) as error:
        raise UserError(f"{path} isn't TOML: {error}") from None
    given: Bindings = {}
    owners: dict[str, str] = {}
    for written, value in _entries(table):
        action = _plain(written)
        try:
            if action not in DEFAULTS:
                raise ValueError(f"there is no such action; {_suggestion(action, DEFAULTS)}")
            if action in given:
                raise ValueError("it is set twice")
            given[action] = tuple(dict.fromkeys(map(_key, value if isinstance(value, list) else [value])))
            for key in given[action]:
                if owners.setdefault(key, action) != action:
                    raise ValueError(f'"{key}" is already the key for {owners[key]}')
        except ValueError as error:
            raise UserError(f"{path}: {written[:40]}: {error}") from None
    return {
        action: given.get(action, tuple(key for key in keys if key not in owners)) for action, keys in DEFAULTS.items()
    }


def _entries(table: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    for name, value in table.items():
        if _plain(name) == "keys" and isinstance(value, dict):
            yield from value.items()
        else:
            yield name, value


def _plain(name: str) -> str:
    return name.strip().lower().replace("-", "_").replace(" ", "_")


def _key(value: Any) -> str:
    if type(value) not in (str, int):
        raise ValueError('give a key in quotes, such as "x", or a list of them')
    written = str(value)
    if len(written.strip()) == 1 and written.strip().isprintable():
        return written.strip().lower()
    key = "space" if written == " " else _OTHER_SPELLINGS.get(_plain(written).replace("_", ""), _plain(written))
    if key not in _NAMED_KEYS:
        raise ValueError(
            f'there is no key "{written[:40]}"; {_suggestion(key, (*_NAMED_KEYS, *string.ascii_lowercase))}'
        )
    return key


def _suggestion(word: str, known: Iterable[str]) -> str:
    import difflib

    close = difflib.get_close_matches(word[:40], list(known), 1)
    return f"did you mean {close[0]}?" if close else f"there are {', '.join(name for name in known if len(name) > 1)}"
