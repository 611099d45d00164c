"""Raw keys from the terminal's device. On Windows that is `blessed`'s work.

Elsewhere the standard library does it, and importing `blessed` would take a third of the time to the title.
"""

from __future__ import annotations

import os
import select
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from sim.errors import UserError

if TYPE_CHECKING:
    from blessed import Terminal


class _Posix:
    """The three methods of `blessed.Terminal` that we use, made with termios."""

    @contextmanager
    def raw(self) -> Iterator[None]:
        import termios
        import tty

        before = termios.tcgetattr(sys.stdin)
        tty.setraw(sys.stdin, termios.TCSANOW)
        try:
            yield
        finally:
            termios.tcsetattr(sys.stdin, termios.TCSAFLUSH, before)

    def kbhit(self, timeout: float) -> bool:
        return bool(select.select([sys.stdin], [], [], timeout)[0])

    def flushinp(self) -> None:
        import termios

        termios.tcflush(sys.stdin, termios.TCIFLUSH)


@contextmanager
def fine_timer() -> Iterator[None]:
    """Windows wakes a program only every 15.6 ms, unless it asks for better."""
    if sys.platform != "win32":
        yield
    else:
        from ctypes import windll

        windll.winmm.timeBeginPeriod(1)
        try:
            yield
        finally:
            windll.winmm.timeEndPeriod(1)


def open_tty() -> _Posix | Terminal:
    if sys.platform != "win32":
        return _Posix()
    return _windows_console()


def _windows_console() -> Terminal:
    os.environ.setdefault("BLESSED_QUERY_TIMEOUT_SECONDS", "0.02")  # with FORCE_COLOR, blessed sends queries anyway
    from blessed import Terminal
    from jinxed import win32  # blessed's own back end

    try:
        win32.enable_vt_mode()  # type: ignore[no-untyped-call]
    except OSError:
        raise UserError("this console has no escape codes; turn off its legacy mode, or use Windows Terminal") from None
    return Terminal(force_styling=None)  # with styling, blessed would send queries and wait for the replies
