"""The Windows console's key events, as win32-input-mode sends them."""

from __future__ import annotations

import re
from typing import NamedTuple

from sim.terminal.key import KEYPAD_MOVES, KEYPAD_TYPES, Key, letter_name, modified

_EVENT = re.compile(r"\x1b\[(\d{0,5});(\d{0,5});(\d{0,5});(\d?);(\d{0,5});\d*_")
_NAMES = {
    8: "backspace", 9: "tab", 12: "kp_5", 13: "enter", 19: "pause", 20: "caps_lock", 27: "escape", 32: "space",
    33: "pgup", 34: "pgdown", 35: "end", 36: "home", 37: "left", 38: "up", 39: "right", 40: "down",
    44: "print_screen", 45: "insert", 46: "delete", 91: "left_super", 92: "right_super", 93: "menu",
    106: "kp_multiply", 107: "kp_add", 108: "kp_separator", 109: "kp_subtract", 110: "kp_decimal", 111: "kp_divide",
    144: "num_lock", 145: "scroll_lock", 173: "volume_mute", 174: "volume_down", 175: "volume_up",
    176: "media_next", 177: "media_previous", 178: "media_stop", 179: "media_play_pause",
    **{96 + digit: f"kp_{digit}" for digit in range(10)},
    **{111 + number: f"f{number}" for number in range(1, 25)},
    **{code: chr(code).lower() for code in (*range(48, 58), *range(65, 91))},
}  # fmt: skip
_SIDED = {16: "shift", 17: "ctrl", 18: "alt"}
_ROWS = {2: "1234567890-=", 16: "qwertyuiop[]", 30: "asdfghjkl;'`", 43: "\\zxcvbnm,./"}  # by their first scan code
_PLACES = {scan: sign for first, row in _ROWS.items() for scan, sign in enumerate(row, first)}
_ON_KEYPAD = {move: name for name, move in KEYPAD_MOVES.items()}
_RIGHT_SHIFT_SCAN = 54
_HELD = {"ctrl_": 0x0C, "alt_": 0x03, "shift_": 0x10}
_ENHANCED = 0x100  # the second of two keys of one name: the right Ctrl, the keypad's Enter, the arrows off the keypad


class ConsoleEvent(NamedTuple):
    """One key record: the virtual-key code, scan code, character, direction and state of the modifiers."""

    code: int
    scan: int
    letter: int
    down: int
    state: int

    @property
    def is_text(self) -> bool:
        """Whether no key made this event. Some Windows Terminals send mouse reports so, a letter at a time."""
        return not self.code and not self.scan


def console_event(token: str) -> ConsoleEvent | None:
    found = _EVENT.fullmatch(token)
    return ConsoleEvent(*(int(number or 0) for number in found.groups())) if found else None


def console_key(event: ConsoleEvent) -> Key:
    enhanced = event.state & _ENHANCED
    typed = letter_name(chr(event.letter)) if chr(event.letter).isprintable() else ""
    place = "" if enhanced else _PLACES.get(event.scan, "")
    # A sign is known by its place, because what it types changes with Shift between its press and its release.
    name = _NAMES.get(event.code) or place or typed
    aliases = [KEYPAD_TYPES.get(name, ""), typed, place]
    if event.code in _SIDED:
        name = ("right_" if enhanced or event.scan == _RIGHT_SHIFT_SCAN else "left_") + _SIDED[event.code]
    elif name == "enter" and enhanced:
        name, aliases = "kp_enter", [name]
    elif name in _ON_KEYPAD and not enhanced:
        name, aliases = _ON_KEYPAD[name], [name]
    modifiers = "".join(word for word, bits in _HELD.items() if event.state & bits)
    return modified(modifiers, name, "press" if event.down else "release", tuple(filter(None, aliases)))
