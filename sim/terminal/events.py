"""From a terminal's bytes to events.

`blessed` names the keys. The stream is cut into whole sequences here first, because it would hand over
a report or an unknown sequence letter by letter, and those letters would move the piece.
"""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from blessed import Terminal

_TOKEN = re.compile(
    r"\x1b\[200~.*?\x1b\[201~"  # a paste
    r"|\x1b\[M...|\x1b\[\[[A-E]"  # an old mouse report; the Linux console's function keys
    r"|\x1b\[(?!200~)[0-?]*[ -/]*[@-~]|\x1bO[@-~]"
    r"|\x1b[P\]_^][^\x07\x1b]*(?:\x07|\x1b\\)"  # an answer
    r"|\x1b(?=\x1b)|\x1b[^\[OP\]_^]|[^\x1b]",
    re.DOTALL,
)
_CLICK = re.compile(r"\x1b\[<0;(\d{1,4});(\d{1,4})M")
_KITTY_FLAGS = re.compile(r"\x1b\[\?(\d{0,4})u")
_WINDOWS_KEY = re.compile(r"\x1b\[(\d{0,5});\d*;(\d{0,5});(\d?);(\d{0,5});\d*_")
_WINDOWS_NAMES = {
    8: "backspace", 9: "tab", 13: "enter", 16: "left_shift", 27: "escape", 32: "space", 33: "pgup", 34: "pgdown",
    35: "end", 36: "home", 37: "left", 38: "up", 39: "right", 40: "down", 45: "insert", 46: "delete",
    **{111 + number: f"f{number}" for number in range(1, 13)},
    **{code: chr(code).lower() for code in (*range(48, 58), *range(65, 91))},
}  # fmt: skip
_WINDOWS_ALT, _WINDOWS_CTRL, _WINDOWS_SHIFT = 0x03, 0x0C, 0x10
_MODIFIERS = re.compile(r"((?:(?:ctrl|alt|shift|super|hyper|meta)_)*)(?:kp_)?(.+)")


@dataclass(frozen=True)
class Key:
    """With Ctrl or Alt, or Shift on a named key, the name says so: "ctrl_c". A release has the bare name."""

    name: str
    motion: Literal["press", "repeat", "release"] = "press"


@dataclass(frozen=True)
class Click:
    x: int
    y: int


@dataclass(frozen=True)
class Keyboard:
    """The terminal has a protocol for keys, and this is whether it now reports releases."""

    has_releases: bool


@dataclass(frozen=True)
class FocusLost:
    pass


Event = Key | Click | Keyboard | FocusLost


class Decoder:
    def __init__(self, terminal: Terminal) -> None:
        from blessed import keyboard

        sequences, codes = keyboard.get_keyboard_sequences(terminal), keyboard.get_keyboard_codes()
        self._resolve = partial(keyboard.resolve_sequence, mapper=sequences, codes=codes, final=True)
        self.pending = ""  # the start of a sequence

    def feed(self, text: str) -> list[Event]:
        text, at = self.pending + text, 0
        events = []
        while token := _TOKEN.match(text, at):
            events += self._events(token[0])
            at = token.end()
        self.pending = text[at:]
        return events

    def give_up(self) -> list[Event]:
        """The rest isn't coming: a lone escape was the key, and a broken sequence is dropped."""
        pending, self.pending = self.pending, ""
        return [Key("escape")] if pending == "\x1b" else []

    def _events(self, token: str) -> list[Event]:
        if token == "\x1b[O":
            return [FocusLost()]
        if found := _CLICK.fullmatch(token):
            return [Click(int(found[1]) - 1, int(found[2]) - 1)]
        if found := _KITTY_FLAGS.fullmatch(token):
            return [Keyboard(bool(int(found[1] or 0) & 2))]
        if found := _WINDOWS_KEY.fullmatch(token):
            return _windows_key(*(int(number or 0) for number in found.groups()))
        if len(token) == 1 and token.isprintable():
            return [Key("space" if token == " " else token.lower())]
        if token == "\x1b":
            return [Key("escape")]
        if re.fullmatch(r"\x1bO[A-DHF]", token):  # the arrows, where an earlier program left application mode on
            token = token.replace("O", "[")
        is_answer = token.endswith(("\x07", "\x1b\\")) and len(token) > 2
        return self._named_key(token) if len(token) < 32 and not is_answer else []

    def _named_key(self, token: str) -> list[Event]:
        try:
            key = self._resolve(token)
            found = _MODIFIERS.fullmatch((key.key_name or "").removeprefix("KEY_").lower())
            value = key.key_value if token.endswith("u") else ""
        except (ValueError, OverflowError):  # a key code beyond Unicode
            return []
        if str(key) != token or not (found or value):
            return []
        modifiers, name = (found[1], found[2]) if found else ("", value)
        if len(value) == 1 and value.isprintable() and value != " ":
            name = value.lower()
        return [_key(modifiers, name, "release" if key.released else "repeat" if key.repeated else "press")]


def _key(modifiers: str, name: str, motion: Literal["press", "repeat", "release"]) -> Key:
    only_case = modifiers == "shift_" and (len(name) == 1 or name in ("space", "left_shift", "right_shift"))
    return Key(name if motion == "release" or only_case else modifiers + name, motion)


def _windows_key(code: int, letter: int, down: int, state: int) -> list[Event]:
    """A console key event, as Windows sends it in win32-input-mode."""
    name = _WINDOWS_NAMES.get(code) or chr(letter).lower()
    held = (("ctrl_", _WINDOWS_CTRL), ("alt_", _WINDOWS_ALT), ("shift_", _WINDOWS_SHIFT))
    return [
        Keyboard(True),
        _key("".join(word for word, bits in held if state & bits), name, "press" if down else "release"),
    ]
