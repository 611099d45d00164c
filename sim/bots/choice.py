"""Starts the engine that --bot names."""

from __future__ import annotations

import shlex
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from core.game import Game
from sim.bots import strong
from sim.bots.bitboard import WIDTH
from sim.bots.engine import Engine
from sim.bots.tbp import TbpBot
from sim.errors import UserError


def is_strong(name: str) -> bool:
    return name.strip().lower() == strong.NAME


def open_engine(name: str, watched: bool, wait: bool = True) -> Engine:
    """Start an engine. `name` is "strong", or the command of a TBP bot.

    If the game is `watched`, the search runs in another process, so that frames don't wait for it. With `wait`, a
    command has finished the protocol's handshake by the time that this returns.
    """
    if is_strong(name):
        return strong.BackgroundStrongBot() if watched else strong.StrongBot()
    try:
        # On Windows a backslash is part of a path, and not an escape.
        command = shlex.split(name.replace("\\", "\\\\") if sys.platform == "win32" else name)
    except ValueError as error:
        raise UserError(f"can't read the bot's command: {str(error).lower()}") from None
    if not command:
        raise UserError("--bot takes strong, or a command that speaks the Tetris Bot Protocol")
    bot = TbpBot(shlex.join(command), command)
    bot.is_ready(wait)
    return bot


def is_supported(game: Game) -> bool:
    """Whether the engines know this game's pieces and well."""
    return game.setup.rules == "modern" and game.well.width == WIDTH


def check_game(game: Game) -> None:
    if not is_supported(game):
        raise UserError(f"this bot plays only by the modern rules, in a well {WIDTH} wide")


@contextmanager
def exit_on_signals() -> Iterator[None]:
    """Turn the signals that end a process into SystemExit, so that the bot's process is ended too."""
    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGQUIT") if hasattr(signal, name)]
    handlers = {number: signal.signal(number, lambda caught, _: sys.exit(128 + caught)) for number in numbers}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
