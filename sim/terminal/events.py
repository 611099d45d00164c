"""From a terminal's bytes to events.

The stream is cut into whole sequences first, so that the letters of a report or of an unknown sequence
can't move the piece.
"""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

from sim.terminal import windows
from sim.terminal.key import Key, letter_name, modified
from sim.terminal.key_sequences import older_keys, sequence_key

if TYPE_CHECKING:
    from blessed import Terminal

_TOKEN = re.compile(
    r"\x1b\[200~.*?\x1b\[201~"  # a paste
    r"|\x1b\[M...|\x1b\[\[[A-E]"  # an old mouse report; the Linux console's function keys
    r"|\x1b\[(?!200~|M|\[)[0-?]*[ -/]*[@-~]|\x1bO[@-~]"
    r"|\x1b[P\]_^][^\x07\x1b]*(?:\x07|\x1b\\)"  # the reply to a query
    r"|\x1b(?=\x1b)|\x1b[^\[OP\]_^]|[^\x1b]",
    re.DOTALL,
)
_CLICK = re.compile(r"\x1b\[<(0|2|32|34);(\d{1,4});(\d{1,4})M")  # 2 is the right button, and 32 more a drag
_PASTE = "\x1b[200~"
_KITTY_FLAGS = re.compile(r"\x1b\[\?(\d{0,4})u")
_CURSOR = re.compile(r"\x1b\[2;(\d{1,4})R")  # on the first row it would read as F3


@dataclass(frozen=True)
class Click:
    """A press of a mouse button, or a move with it down, at a column and row that count from 0."""

    x: int
    y: int
    is_drag: bool = False
    is_right: bool = False


@dataclass(frozen=True)
class Paste:
    """Text that was pasted."""

    text: str


@dataclass(frozen=True)
class Keyboard:
    """The terminal has a keyboard protocol. This says whether it now reports key releases."""

    has_releases: bool


@dataclass(frozen=True)
class FocusLost:
    """The terminal's window is no longer the active one."""


@dataclass(frozen=True)
class CursorAt:
    """The reply to a query for the cursor's column on the second row."""

    x: int


Event = Key | Click | Paste | Keyboard | FocusLost | CursorAt


class Decoder:
    """Turns the terminal's input into events, and holds back an escape sequence until it is complete."""

    def __init__(self, terminal: Terminal | None = None) -> None:
        """A `terminal` that has loaded terminfo adds the keys that it knows."""
        self._older_keys = older_keys(terminal)
        self.pending = ""  # an incomplete sequence
        self._wrapped = ""  # an incomplete sequence that came inside Windows's key events

    def feed(self, text: str) -> list[Event]:
        events, self.pending = self._cut(self.pending + text)
        return events

    def give_up(self) -> list[Event]:
        """Stop waiting for the rest of a sequence. A lone escape was the Esc key, and anything else is dropped."""
        pending, self.pending = self.pending, ""
        return [Key("escape")] if pending == "\x1b" else []

    def _cut(self, text: str) -> tuple[list[Event], str]:
        """The events of the complete sequences, and the text that is left over."""
        events, at = [], 0
        while token := _TOKEN.match(text, at):
            events += self._events(token[0])
            at = token.end()
        return events, text[at:]

    def _events(self, token: str) -> list[Event]:
        if token == "\x1b[O":
            return [FocusLost()]
        if found := _CLICK.fullmatch(token):
            return [Click(int(found[2]) - 1, int(found[3]) - 1, int(found[1]) >= 32, int(found[1]) % 32 == 2)]
        if token.startswith(_PASTE):
            return [Paste(token[len(_PASTE) : -len(_PASTE)])]
        if found := _KITTY_FLAGS.fullmatch(token):
            return [Keyboard(bool(int(found[1] or 0) & 2))]
        if found := _CURSOR.fullmatch(token):
            return [CursorAt(int(found[1]) - 1)]
        if event := windows.console_event(token):
            return self._unwrapped(event) if event.is_text else [Keyboard(True), windows.console_key(event)]
        key = self._key(token)
        return [key] if key else []

    def _key(self, token: str) -> Key | None:
        if len(token) == 1 and (token.isprintable() or token == "\N{IDEOGRAPHIC SPACE}"):
            return Key(letter_name(token))
        if len(token) == 2:  # after an escape
            key = self._key(token[1])
            return key and modified("alt_", key.name)
        return sequence_key(token) or self._older_keys.get(token)

    def _unwrapped(self, event: windows.ConsoleEvent) -> list[Event]:
        if not event.down:
            return []
        text, self._wrapped = self._wrapped + chr(event.letter), ""
        events, self._wrapped = self._cut(text)
        # No release will follow such a key, so it is a tap.
        releases = [Key(key.bare, "release") for key in events if isinstance(key, Key)]
        return [*events, *releases]
