"""The command line. Each command's code is in sim/commands, and is imported only when it runs."""

from __future__ import annotations

import argparse
import os
import sys
import warnings
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from core import catalog
from sim import __version__
from sim.errors import UserError, complain, printable, translators

_EXAMPLES = """examples:
  pocketmino                               play, from the title
  pocketmino --mode sprint --seed 7        go straight to a game
  pocketmino --rules classic --level 9
  pocketmino --view oled                   simulate the handheld
  pocketmino drill tki                     learn an opener
  pocketmino replay --review               find the last game's mistakes
  pocketmino install                       copy the game to a board
  pocketmino run scenario.json --screen    play a scenario with no terminal
  pocketmino replay --gif last.gif         export the last game
  pocketmino bot --lines 100 --json
"""
_VIEWS = ("terminal", "oled", "lcd")
# These may stand before any command's name.
_FIRST_FLAGS = (
    *("rules", "mode", "level", "seed", "bot", "pace", "think"),
    *("view", "rotation", "backdrop", "language", "palette", "ascii"),
)
_FOR_MAKERS = ("install", "bundle", "check", "handheld", "backup", "restore", "run")  # these speak only English
# By their modules: the packages that pyproject.toml leaves out where they would need a compiler.
_OPTIONAL = {"PIL": "pillow", "fatfs": "fatfs-ng"}
_AddCommand = Callable[[str, str], argparse.ArgumentParser]


class _Parser(argparse.ArgumentParser):
    """An argument parser whose error messages can't pass escape sequences to the terminal."""

    def error(self, message: str) -> NoReturn:
        super().error(_translated(printable(message), argparse.Namespace()))


def main(arguments: list[str] | None = None) -> int:
    options = _parser().parse_args(_with_screen_views(sys.argv[1:] if arguments is None else arguments))
    translators[:] = [] if options.command in _FOR_MAKERS else [lambda message: _translated(message, options)]
    _warn_of_unused_flags(options)
    try:
        # The folder is the table of commands: each has the module of its name.
        command = __import__(f"sim.commands.{options.command or 'play'}", fromlist=["main"])
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_: complain(f"warning: {message}")
            warnings.simplefilter("always", UserWarning)
            status: int = command.main(options)
        sys.stdout.flush()
    except UserError as error:
        complain(error)
        return 2
    except ModuleNotFoundError as error:
        if error.name not in _OPTIONAL:
            raise
        complain(f"this needs the package {_OPTIONAL[error.name]}, which isn't installed; install it with pip")
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # such as `| head`
        _silence_output()
        return 1
    except OSError as error:  # such as a full disk behind `>`
        _silence_output()
        complain(f"{error.filename or 'output'}: {error.strerror or error}")
        return 2
    return status


def _translated(message: str, options: argparse.Namespace) -> str:
    from sim.terminal.appearance import language_of

    return language_of(options).message(message)


def _warn_of_unused_flags(options: argparse.Namespace) -> None:
    """An unused flag gets only a warning, so that a shell alias with flags works with every command."""
    given = [name for name in _FIRST_FLAGS if vars(options)[name] is not None]
    # In a command's own parser, the flags that it takes have the default SUPPRESS, and the others have none.
    if options.command and (unused := [f"--{name}" for name in given if options.parser.get_default(name) is None]):
        complain(f"warning: {options.command} doesn't use {', '.join(unused)}")
    if options.view == "lcd" and options.rotation is not None:
        complain("warning: --rotation turns only the OLED")


def _silence_output() -> None:
    """Discard output that can't be written, or Python would try again as it exits."""
    with suppress(OSError):
        sys.stdout.flush()
        return
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _with_screen_views(arguments: list[str]) -> list[str]:
    """`--screen oled` is short for `--screen --view oled`."""
    before = ["", *arguments]
    return [
        f"--view={word}" if word in _VIEWS and previous == "--screen" else word
        for previous, word in zip(before, arguments, strict=False)
    ]


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        "pocketmino",
        description="A falling-block game for a CircuitPython handheld and for the terminal.",
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"pocketmino {__version__}")
    _add_game(parser)
    _add_bot(parser, "the rival in Versus: strong, or a command that speaks TBP")
    _add_picture_flags(parser)
    parser.set_defaults(**dict.fromkeys(_FIRST_FLAGS))
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        own = commands.add_parser(name, help=summary, description=summary[0].upper() + summary[1:] + ".")
        own.set_defaults(parser=own)
        return own

    _add_playing_commands(command)
    _add_record_commands(command)
    _add_board_commands(command)
    return parser


def _add_playing_commands(command: _AddCommand) -> None:
    practice = command("practice", "practise with undo, from an empty well or a fumen")
    practice.add_argument("text", metavar="TEXT", nargs="?", help="a fumen string or URL")
    practice.add_argument("--queue", metavar="PIECES", help="the first pieces, such as TIO, or [S]TIO with S held")
    _add_page(practice)
    _add_game(practice, any_mode=False)
    _add_picture_flags(practice)

    drill = command("drill", "learn an opener, or the shape that a fumen shows")
    drill.add_argument("name", metavar="NAME", nargs="?", help="such as tki, dt-cannon, mko, pco or pc; or a fumen")
    drill.add_argument("--seed", type=int, default=argparse.SUPPRESS, metavar="N", help="the same seed deals the same")
    _add_page(drill)
    _add_picture_flags(drill)

    solve = command("solve", "find a perfect clear for a fumen's queue, or the share of queues that have one")
    solve.add_argument("text", metavar="TEXT", help="a fumen string or URL")
    solve.add_argument("--queue", metavar="PIECES", help="the pieces, if the fumen has no quiz")
    solve.add_argument("--json", action="store_true", help="print a scenario that plays it, or the figures")
    solve.add_argument("--percent", metavar="PATTERN", help="try every queue of a pattern, such as '*p4' or 'T,*p3'")
    solve.add_argument("--all", action="store_true", help="list the distinct solutions, as one fumen")
    solve.add_argument("--no-half-turns", action="store_false", dest="half_turns", help="play by plain SRS")
    solve.add_argument("--lock", action="store_true", help="place the page's own piece first")
    _add_page(solve)

    host = command("host", "wait for a friend on your network to join a match")
    host.add_argument("--port", type=_whole(0, 65535), metavar="N", help="by default 7415, or any if that is taken")
    host.add_argument("--bind", metavar="ADDRESS", help="listen on this address of yours alone; by default on all")
    _add_picture_flags(host)

    join = command("join", "join a friend's match")
    join.add_argument("address", metavar="ADDRESS", help="as the host shows it")
    join.add_argument("code", metavar="CODE", help="as the host shows it")
    _add_picture_flags(join)

    bot = command("bot", "watch the bot play; by default modern at level 1, without end")
    _add_game(bot)
    _add_bot(bot, "strong, or a command that speaks TBP; by default the handheld's")
    bot.add_argument("--rival", metavar="BOT", help="play matches, unseen, against handheld, strong or a command")
    bot.add_argument("--games", type=_whole(1, 100_000), metavar="N", help="how many matches; 1")
    bot.add_argument("--lines", type=_whole(1, 100_000), metavar="N", help="stop after N lines; 1000 with --json")
    bot.add_argument("--record", type=Path, metavar="FILE", help="save the game's replay")
    bot.add_argument("--json", action="store_true", help="play unseen, and print the result as `run` does")
    _add_picture_flags(bot)

    run = command("run", "play JSON scenarios with no terminal and no clock")
    run.add_argument("file", metavar="FILE", help="one object, an array, or one a line; - for standard input")
    run.add_argument("--screen", action="store_true", help="print the last picture too, in the --view")
    run.add_argument("--png", type=Path, metavar="OUT", help="save the handheld's last picture")
    run.add_argument("--rules", default=argparse.SUPPRESS, metavar="FILE", help="your own rules, as a FILE.py")
    _add_picture_flags(run, in_colour=False)

    config = command("config", "locate the file of keys, create it if need be, and show what it says")
    config.add_argument("file", metavar="FILE", nargs="?", type=Path, help="check this file instead")


def _add_record_commands(command: _AddCommand) -> None:
    scores = command("scores", "print the best results and the totals")
    scores.add_argument("--json", action="store_true", help="as JSON")
    scores.add_argument("--rules", default=argparse.SUPPRESS, metavar="FILE", help="your own rules, for their table")

    history = command("history", "print every finished game")
    for flag in ("--rules", "--mode"):
        history.add_argument(flag, type=str.lower, default=argparse.SUPPRESS, help="only these games")
    form = history.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="as JSON")
    form.add_argument("--csv", action="store_true", help="as CSV, for a spreadsheet")
    form.add_argument("--replay", type=_whole(1, 10**10), metavar="N", help="print game N's replay")

    replay = command("replay", "watch, re-simulate or export a recorded game")
    replay.add_argument(
        "file", metavar="FILE", nargs="?", help="a file, a handheld's line, or -; default: the last game"
    )
    replay.add_argument("--json", action="store_true", help="print the result, as `run` does")
    replay.add_argument("--review", action="store_true", help="have the strong bot mark the mistakes")
    replay.add_argument("--fumen", action="store_true", help="print the game as fumen")
    replay.add_argument("--gif", type=Path, metavar="OUT", help="export the handheld's picture")
    replay.add_argument("--speed", type=_whole(1, 64), default=1, metavar="N", help="N times as fast")
    replay.add_argument("--rules", default=argparse.SUPPRESS, metavar="FILE", help="your own rules, if it used them")
    _add_picture_flags(replay)


def _add_board_commands(command: _AddCommand) -> None:
    install = command("install", "copy the game and its libraries to a board")
    install.add_argument("drive", metavar="DRIVE", nargs="?", type=Path, help="found by itself if left out")
    install.add_argument("--source", action="store_true", help="copy source files, to edit on the board")
    install.add_argument("--puzzles", type=Path, metavar="FILE", help="add a file of fumen puzzles, one a line")

    bundle = command("bundle", "make one file that puts the game on a board")
    bundle.add_argument("out", metavar="OUT", type=Path, help="a .uf2 for a Pico or Pico W, or a .zip for any board")
    bundle.add_argument("--image", type=Path, metavar="UF2", help="the board's CircuitPython, for a .uf2")
    for parser in (install, bundle):
        parser.add_argument("--preset", type=str.lower, metavar="NAME", help="the wiring, such as pico-lcd-1.3")
        parser.add_argument("--rules", default=argparse.SUPPRESS, metavar="FILE", help="add your own rules, a FILE.py")

    check = command("check", "show the wiring that a settings.toml gives, or a traceback's real names")
    check.add_argument("file", metavar="FILE", help="a settings.toml, a CIRCUITPY drive, a traceback, or -")

    backup = command("backup", "copy a handheld's saves to a file, over USB")
    restore = command("restore", "put a backup on a handheld, over USB")
    restore.add_argument("--yes", action="store_true", help="replace its saves without asking")
    for parser in (backup, restore):
        parser.add_argument("file", metavar="FILE", type=Path, help="the backup")
        parser.add_argument("--port", metavar="PORT", help="the serial port; found by itself if left out")

    handheld = command("handheld", "play on a Raspberry Pi's own OLED and buttons")
    handheld.add_argument("--settings", metavar="FILE", help="a settings.toml; without one, Adafruit's OLED bonnet")


def _add_page(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--page", type=_whole(1, 100_000), metavar="N", help="the fumen's page, from 1")


def _add_bot(parser: argparse.ArgumentParser, summary: str) -> None:
    group = parser.add_argument_group("the bot", argument_default=argparse.SUPPRESS)
    group.add_argument("--bot", metavar="BOT", help=summary)
    group.add_argument("--pace", type=float, metavar="N", help="its pieces a second")
    group.add_argument("--think", type=_whole(1, 60_000), metavar="MS", help="a command's time for each move; 20")


def _add_game(parser: argparse.ArgumentParser, any_mode: bool = True) -> None:
    # Because these flags have no defaults here, they may stand before or after the command's name.
    group = parser.add_argument_group("the game", argument_default=argparse.SUPPRESS)
    group.add_argument("--rules", type=_rules, metavar="R", help=", ".join(catalog.rule_names()) + ", or a FILE.py")
    if any_mode:
        modes = ", ".join(catalog.modes("modern"))
        group.add_argument("--mode", type=str.lower, metavar="M", help=f"in modern: {modes}")
        group.add_argument("--level", type=int, metavar="N", help="1-15 in modern, 0-19 in classic")
    group.add_argument("--seed", type=int, metavar="N", help="the same seed deals the same pieces")


def _add_picture_flags(parser: argparse.ArgumentParser, in_colour: bool = True) -> None:
    group = parser.add_argument_group("the picture", argument_default=argparse.SUPPRESS)
    group.add_argument("--view", type=str.lower, choices=_VIEWS, help="oled and lcd are a handheld's own pixels")
    group.add_argument("--rotation", type=int, choices=(0, 90, 180, 270), help="of the OLED; at 0 it is 128 wide")
    usual = "the locale's" if in_colour else "en"
    group.add_argument("--language", metavar="L", help=f"such as en or zh-CN; by default {usual}")
    group.add_argument("--ascii", action="store_true", help="draw with ASCII alone")
    if in_colour:
        group.add_argument("--palette", type=str.lower, metavar="P", help="usual or colour-blind")
        group.add_argument("--backdrop", type=Path, metavar="PICTURE", help="shown dimmed behind the well")


def _rules(text: str) -> str:
    """Lower-case a rule set's name, but leave a file's name as it was typed."""
    return text if text.lower().endswith(".py") else text.lower()


def _whole(lowest: int, highest: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isdecimal() and len(text) < 12 and lowest <= int(text) <= highest):
            raise argparse.ArgumentTypeError(f"{text!r} isn't a whole number from {lowest} to {highest}")
        return int(text)

    return parse
