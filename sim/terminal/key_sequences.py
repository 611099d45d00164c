"""The escape sequences that stand for keys: xterm's, and those of the kitty keyboard protocol.

`blessed` can't do this job: it doesn't report a key's place on the keyboard, nor F5 and up without terminfo.
"""

from __future__ import annotations

import re
import sys
from typing import TYPE_CHECKING

from sim.terminal.key import (
    KEYPAD_MOVES,
    KEYPAD_TYPES,
    LOCK_KEYS,
    MEDIA_KEYS,
    MODIFIER_KEYS,
    Key,
    Motion,
    letter_name,
    modified,
)

if TYPE_CHECKING:
    from blessed import Terminal

_SEQUENCE = re.compile(
    r"\x1b[\[O](?P<code>\d{0,7})(?::(?P<shifted>\d{0,7})(?::(?P<place>\d{0,7}))?)?"
    r"(?:;(?P<modifiers>\d{0,3})(?::(?P<motion>[123]))?(?:;(?P<text>\d{1,7})(?::\d{1,7})*)?)?(?P<final>[A-FHP-Su~])"
)
_MOTIONS: dict[str, Motion] = {"2": "repeat", "3": "release"}
_MODIFIER_BITS = {"ctrl_": 4, "alt_": 2, "shift_": 1, "super_": 8, "hyper_": 16, "meta_": 32}
_BY_FINAL = {
    "A": "up", "B": "down", "C": "right", "D": "left", "E": "kp_5", "F": "end", "H": "home",
    "P": "f1", "Q": "f2", "R": "f3", "S": "f4",
}  # fmt: skip
_FUNCTION_CODES = (11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24, 25, 26, 28, 29, 31, 32, 33, 34)
_BEFORE_TILDE = {
    1: "home", 2: "insert", 3: "delete", 4: "end", 5: "pgup", 6: "pgdown", 7: "home", 8: "end", 57427: "kp_5",
    **{code: f"f{number}" for number, code in enumerate(_FUNCTION_CODES, 1)},
}  # fmt: skip
_APPLICATION_KEYPAD = "pqrstuvwxynojmkMXl"
_MENU_OR_F16 = 29
_OTHER_KEY = 27  # xterm's modifyOtherKeys, whose code comes last
_KEYPAD_OFF = dict(enumerate(KEYPAD_MOVES, 57417))  # with Num Lock off
_BY_CODE = {
    8: "backspace", 9: "tab", 10: "enter", 13: "enter", 27: "escape", 127: "backspace",
    **dict(enumerate(LOCK_KEYS, 57358)),
    **{57363 + number: f"f{number}" for number in range(13, 36)},
    **dict(enumerate(KEYPAD_TYPES, 57399)),
    **_KEYPAD_OFF,
    **dict(enumerate((*MEDIA_KEYS, *MODIFIER_KEYS, "altgr", "level5_shift"), 57428)),
}  # fmt: skip


def older_keys(terminal: Terminal | None) -> dict[str, Key]:
    """The keys whose sequences follow no pattern, by sequence."""
    names = {"\x1b[Z": "shift_tab", "\0": "ctrl_space"}
    if terminal:
        from blessed import keyboard

        codes = keyboard.get_keyboard_codes()
        names |= {text: codes[code][4:].lower() for text, code in keyboard.get_keyboard_sequences(terminal).items()}
    names |= {chr(code): name for code, name in _BY_CODE.items() if code < 128}
    names |= {f"\x1bO{final}": name for final, name in zip(_APPLICATION_KEYPAD, KEYPAD_TYPES, strict=True)}
    names |= {f"\x1b[[{final}": f"f{number}" for number, final in enumerate("ABCDE", 1)}  # the Linux console
    for final in "ABCD":  # rxvt
        names |= {
            f"\x1b[{final.lower()}": f"shift_{_BY_FINAL[final]}",
            f"\x1bO{final.lower()}": f"ctrl_{_BY_FINAL[final]}",
        }
    names = {chr(code): f"ctrl_{chr(code + 96)}" for code in range(1, 27)} | names
    return {text: Key(name, aliases=_typed_by(name)) for text, name in names.items()}


def sequence_key(token: str) -> Key | None:
    found = _SEQUENCE.fullmatch(token)
    if not found or token == "\x1bOu":
        return None
    code, final = int(found["code"] or 1), found["final"]
    if final == "u":
        name = _code_name(code)
    elif final == "~":
        name = _code_name(int(found["text"] or 0)) if code == _OTHER_KEY else _BEFORE_TILDE.get(code, "")
    else:
        name = _BY_FINAL[final] if code == 1 else ""
    if not name:
        return None
    aliases = (KEYPAD_MOVES[name],) if code in _KEYPAD_OFF else _typed_by(name)
    aliases += tuple(filter(None, (_code_name(int(found[part] or 0)) for part in ("shifted", "place"))))
    if (code, final) == (_MENU_OR_F16, "~"):
        aliases += ("menu",)
    held = int(found["modifiers"] or 1) - 1
    modifiers = "".join(word for word, bit in _MODIFIER_BITS.items() if held > 0 and held & bit)
    return modified(modifiers, name, _MOTIONS.get(found["motion"], "press"), aliases)


def _typed_by(name: str) -> tuple[str, ...]:
    return (KEYPAD_TYPES[name],) if name in KEYPAD_TYPES else ()


def _code_name(code: int) -> str:
    if code in _BY_CODE:
        return _BY_CODE[code]
    return letter_name(chr(code)) if code <= sys.maxunicode and chr(code).isprintable() else ""
