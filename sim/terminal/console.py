"""The terminal itself: taking it over, reading and writing, and leaving it as it was."""

from __future__ import annotations

import base64
import codecs
import os
import sys
from contextlib import ExitStack, suppress
from dataclasses import replace

from sim.errors import UserError
from sim.terminal.device import fine_timer, open_tty
from sim.terminal.events import CursorAt, Decoder, Event, Keyboard
from sim.views.frame import Frame
from sim.views.style import detect

# The alternate screen, focus reports, clicks, drags, SGR mouse reports, bracketed paste; and win32-input-mode.
_MODES = (1049, 1004, 1000, 1002, 1006, 2004) + ((9001,) if sys.platform == "win32" else ())
_TAKE = "".join(f"\x1b[?{mode}h" for mode in _MODES) + "\x1b[?25l\x1b[?7l"  # no cursor, no wrapping
_GIVE_BACK = "\x1b[0m\x1b[?7h\x1b[?25h" + "".join(f"\x1b[?{mode}l" for mode in reversed(_MODES))
_ASK_KITTY, _PUSH_KITTY, _POP_KITTY = "\x1b[?u", "\x1b[>15u", "\x1b[<u"  # 15: all keys, with releases and places
# Some terminals draw these characters two columns wide. To find out, write them hidden and ask where the cursor is.
_AMBIGUOUS = "█▀│·←"
_MEASURE = f"\x1b[2;1H\x1b[8m{_AMBIGUOUS}\x1b[0m\x1b[6n"
_SEQUENCE_SECONDS = 0.02  # for the rest of a sequence to arrive


class Console:
    """The terminal's input and output. It never waits for the reply to a query, which takes effect when it arrives."""

    def __init__(self) -> None:
        if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
            raise UserError("this needs a terminal; with none, try `pocketmino run` or --json")
        if os.environ.get("TERM") == "dumb":
            raise UserError("this needs a terminal that can move its cursor, and TERM is dumb")
        self._terminal = open_tty()
        self.style = detect(os.environ, sys.stdout.encoding)
        self._decoder = Decoder()
        self._letters = codecs.getincrementaldecoder("utf-8")("replace")
        self._modes = ExitStack()
        self._kitty = False
        self._shown: Frame | None = None

    def take(self) -> None:
        self._modes.enter_context(self._terminal.raw())
        self._modes.enter_context(fine_timer())
        self._shown = None
        self._write(_TAKE + _ASK_KITTY + _MEASURE * self.style.unicode)

    def give_back(self) -> None:
        with suppress(Exception):  # after a hang-up there is nothing to restore, and termios.error isn't an OSError
            self._write(_POP_KITTY * self._kitty + _GIVE_BACK)
            self._terminal.flushinp()  # reports that are under way would land on the shell's prompt
        with suppress(Exception):
            self._modes.close()
        self._kitty = False

    def size(self) -> tuple[int, int]:
        columns, rows = os.get_terminal_size(sys.stdout.fileno())
        return columns or 80, rows or 24

    def read(self, seconds: float) -> list[Event]:
        """The events that arrive within that time. Raises EOFError when the terminal has gone."""
        events: list[Event] = []
        if self._terminal.kbhit(seconds):
            events += self._decoder.feed(self._text())
            while self._decoder.pending:
                more = self._terminal.kbhit(_SEQUENCE_SECONDS)
                events += self._decoder.feed(self._text()) if more else self._decoder.give_up()
        if Keyboard(False) in events and not self._kitty:
            self._kitty = True
            self._write(_PUSH_KITTY + _ASK_KITTY)
        if self.style.unicode and any(isinstance(each, CursorAt) and each.x > len(_AMBIGUOUS) for each in events):
            self.style = replace(self.style, unicode=False, doubles_ambiguous=True)
        return events

    def show(self, frame: Frame) -> None:
        last, self._shown = self._shown, frame
        fresh = last is None or (last.width, last.height, last.style) != (frame.width, frame.height, frame.style)
        changes = "\x1b[0m\x1b[2J" + frame.changes_since(None) if fresh else frame.changes_since(last)
        if changes:
            self._write(f"\x1b[?2026h{changes}\x1b[?2026l")  # synchronized output, where the terminal has it

    def copy(self, text: str) -> None:
        """Put the text on the clipboard, if the terminal allows it."""
        self._write(f"\x1b]52;c;{base64.b64encode(text.encode()).decode()}\x1b\\")

    def _text(self) -> str:
        data = os.read(sys.stdin.fileno(), 4096)
        if not data:
            raise EOFError
        return self._letters.decode(data)

    def _write(self, text: str) -> None:
        sys.stdout.write(text)
        sys.stdout.flush()
