"""Starts the engine that --bot names."""

from __future__ import annotations

import shlex
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from core.game import Game
from core.piece import INSTANT
from sim.bots import handheld, strong
from sim.bots.bitboard import WIDTH
from sim.bots.engine import Engine
from sim.bots.tbp import THINK_MS, TbpBot
from sim.errors import UserError


def is_command(name: str) -> bool:
    return name.strip().lower() not in (strong.NAME, handheld.NAME)


def open_engine(name: str, watched: bool, wait: bool = True, think_ms: int | None = None) -> Engine:
    """Start an engine. `name` is "strong", "handheld", or the command of a TBP bot.

    If the game is `watched`, the search runs in another process, so that frames don't wait for it. With `wait`, a
    command has finished the protocol's handshake by the time that this returns.
    """
    if name.strip().lower() == handheld.NAME:
        return handheld.HandheldEngine()
    if not is_command(name):
        return strong.BackgroundStrongEngine() if watched else strong.StrongEngine()
    try:
        # On Windows a backslash is part of a path, and not an escape.
        command = shlex.split(name.replace("\\", "\\\\") if sys.platform == "win32" else name)
    except ValueError as error:
        raise UserError(f"can't read the bot's command: {str(error).lower()}") from None
    if not command:
        raise UserError("--bot takes strong, or a command that speaks the Tetris Bot Protocol")
    bot = TbpBot(shlex.join(command), command, think_ms=think_ms or THINK_MS)
    bot.is_ready(wait)
    return bot


def is_supported(game: Game) -> bool:
    """Whether the engines know this game's pieces and well."""
    return game.setup.rules == "modern" and game.well.width == WIDTH


def check_thinking(think_ms: int | None, *names: str | None) -> None:
    if think_ms and not any(name and is_command(name) for name in names):
        raise UserError("--think is for a bot that is a command; ours count their effort, and not time")


def check_game(game: Game, name: str) -> None:
    if is_command(name) and game.piece.period == INSTANT:
        raise UserError("the protocol can't tell a bot of instant gravity, so a command can't play this game")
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
