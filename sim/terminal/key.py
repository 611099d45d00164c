"""A key event, and the names of keys."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass, field
from typing import Literal

Motion = Literal["press", "repeat", "release"]

MODIFIER_KEYS = tuple(
    f"{side}_{name}" for side in ("left", "right") for name in ("shift", "ctrl", "alt", "super", "hyper", "meta")
)
# What each key of the keypad types with Num Lock on, and is with it off.
KEYPAD_TYPES = {f"kp_{digit}": str(digit) for digit in range(10)} | {
    "kp_decimal": ".", "kp_divide": "/", "kp_multiply": "*", "kp_subtract": "-", "kp_add": "+", "kp_enter": "enter",
    "kp_equal": "=", "kp_separator": ",",
}  # fmt: skip
KEYPAD_MOVES = {
    "kp_4": "left", "kp_6": "right", "kp_8": "up", "kp_2": "down", "kp_9": "pgup", "kp_3": "pgdown", "kp_7": "home",
    "kp_1": "end", "kp_0": "insert", "kp_decimal": "delete", "kp_5": "begin",
}  # fmt: skip
LOCK_KEYS = ("caps_lock", "scroll_lock", "num_lock", "print_screen", "pause", "menu")
MEDIA_KEYS = (
    "media_play", "media_pause", "media_play_pause", "media_reverse", "media_stop", "media_fast_forward",
    "media_rewind", "media_next", "media_previous", "media_record", "volume_down", "volume_up", "volume_mute",
)  # fmt: skip
NAMED_KEYS = (
    *("left", "right", "up", "down", "space", "enter", "escape", "tab", "backspace"),
    *("insert", "delete", "home", "end", "pgup", "pgdown"),
    *(f"f{number}" for number in range(1, 36)),
    *MODIFIER_KEYS,
    *("altgr", "level5_shift"),
    *KEYPAD_TYPES,
    *LOCK_KEYS,
    *MEDIA_KEYS,
)

_MODIFIERS = re.compile(r"(?:(?:ctrl|alt|shift|super|hyper|meta)_)*")
# For terminals that send only the letter: the letters of other layouts, and the US keys in the same places.
_LAYOUTS = (
    ("йцукенгшщзхъфывапролджэячсмитьбюёіїєў", "qwertyuiop[]asdfghjkl;'zxcvbnm,.`s]'o"),  # Russian and its neighbours
    ("ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm"),  # Greek
    ("קראטוןםפשדגכעיחלךףזסבהנמצתץ", "ertyuiopasdfghjkl;zxcvbnm,."),  # Hebrew
    ("ضصثقفغعهخحشسيبلاتنمئءؤرىة", "qwertyuiopasdfghjklzxcvnm"),  # Arabic
    ("ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡ", "qwertyuiopasdfghjklzxcvbnm"),  # Korean
)
_PLACES = {letter: place for letters, places in _LAYOUTS for letter, place in zip(letters, places, strict=True)}


@dataclass(frozen=True)
class Key:
    """A key event. A press's name includes Ctrl or Alt, or Shift on a named key: "ctrl_c". A release's doesn't."""

    name: str
    motion: Motion = "press"
    aliases: tuple[str, ...] = field(default=(), compare=False)  # such as its place on the US layout

    @property
    def bare(self) -> str:
        return _MODIFIERS.sub("", self.name, 1)

    @property
    def names(self) -> tuple[str, ...]:
        """Every name that a binding may use for this key, the best match first."""
        bare = self.bare
        # An input method may type a full-width letter.
        usual = _PLACES.get(bare) or unicodedata.normalize("NFKC", bare).replace(" ", "space")
        return tuple(dict.fromkeys((bare, *self.aliases, usual)))

    @property
    def latin(self) -> str:
        """The key's name or, on the layout of another script, that of the US key in its place."""
        return next((name for name in self.names if name.isascii()), self.bare)


def letter_name(letter: str) -> str:
    return "space" if letter == " " else letter.lower()


def modified(modifiers: str, name: str, motion: Motion = "press", aliases: tuple[str, ...] = ()) -> Key:
    """Make a key event. `modifiers` is a prefix such as "ctrl_shift_"."""
    only_case = modifiers == "shift_" and (len(name) == 1 or name in ("space", "left_shift", "right_shift"))
    return Key(name if motion == "release" or only_case else modifiers + name, motion, aliases)
