"""The command line. Each command's code is in sim/commands, and is imported only when it runs."""

from __future__ import annotations

import argparse
import importlib
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

from core import catalog
from sim import __version__
from sim.errors import UserError, complain, printable

_EXAMPLES = """examples:
  pocketmino                               play, from the title
  pocketmino --mode sprint --seed 7        go straight to a game
  pocketmino --rules classic --level 9
  pocketmino --view oled                   simulate the handheld
  pocketmino install                       copy the game to a board
  pocketmino run scenario.json --screen    play a scenario with no terminal
  pocketmino replay --gif last.gif         export the last game
  pocketmino bot --lines 100 --json
"""
_VIEWS = ("terminal", "oled")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(printable(message))


def main(arguments: list[str] | None = None) -> int:
    options = _parser().parse_args(_with_screen_views(sys.argv[1:] if arguments is None else arguments))
    try:
        command = importlib.import_module(f"sim.commands.{options.command or 'play'}")
        status: int = command.main(options)
        sys.stdout.flush()
    except UserError as error:
        complain(error)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # such as `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return status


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
    _add_looks(parser)
    parser.set_defaults(rules=None, mode=None, level=None, seed=None, view=None, rotation=None, backdrop=None)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=summary, description=summary[0].upper() + summary[1:] + ".")

    install = command("install", "copy the game and its libraries to a board")
    install.add_argument("drive", metavar="DRIVE", nargs="?", type=Path, help="found by itself if left out")

    check = command("check", "show the wiring that a settings.toml gives, or its mistakes")
    check.add_argument("file", metavar="FILE")

    handheld = command("handheld", "play on a Raspberry Pi's own OLED and buttons")
    handheld.add_argument("--settings", metavar="FILE", help="a settings.toml; without one, Adafruit's OLED bonnet")

    run = command("run", "play JSON scenarios with no terminal and no clock")
    run.add_argument("file", metavar="FILE", help="one object, an array, or one a line; - for standard input")
    run.add_argument("--screen", action="store_true", help="print the last picture too, in the --view")
    run.add_argument("--png", type=Path, metavar="OUT", help="save the OLED's last picture")
    _add_looks(run, backdrop=False)

    replay = command("replay", "watch, re-simulate or export a recorded game")
    replay.add_argument(
        "file", metavar="FILE", nargs="?", help="a file, a handheld's line, or -; default: the last game"
    )
    replay.add_argument("--json", action="store_true", help="print the result, as `run` does")
    replay.add_argument("--gif", type=Path, metavar="OUT", help="export the OLED's picture")
    replay.add_argument("--speed", type=_whole(1, 64), default=1, metavar="N", help="N times as fast")
    _add_looks(replay)

    bot = command("bot", "watch the bot play; by default modern at level 1, without end")
    _add_game(bot)
    bot.add_argument("--lines", type=_whole(1, 100_000), metavar="N", help="stop after N lines; 1000 with --json")
    bot.add_argument("--record", type=Path, metavar="FILE", help="save the game's replay")
    bot.add_argument("--json", action="store_true", help="play unseen, and print the result as `run` does")
    _add_looks(bot)

    scores = command("scores", "print the best results and the totals")
    scores.add_argument("--json", action="store_true")

    config = command("config", "locate the file of keys, create it if need be, and show what it says")
    config.add_argument("file", metavar="FILE", nargs="?", type=Path, help="check this file instead")
    return parser


def _add_game(parser: argparse.ArgumentParser) -> None:
    # With no defaults of their own, these may stand before or after the command's name.
    group = parser.add_argument_group("the game", argument_default=argparse.SUPPRESS)
    group.add_argument("--rules", type=str.lower, metavar="R", help=", ".join(catalog.rule_names()))
    group.add_argument("--mode", type=str.lower, metavar="M", help="in modern: " + ", ".join(catalog.modes("modern")))
    group.add_argument("--level", type=int, metavar="N", help="1-15 in modern, 0-19 in classic")
    group.add_argument("--seed", type=int, metavar="N", help="the same seed deals the same pieces")


def _add_looks(parser: argparse.ArgumentParser, backdrop: bool = True) -> None:
    group = parser.add_argument_group("the picture", argument_default=argparse.SUPPRESS)
    group.add_argument("--view", type=str.lower, choices=_VIEWS, help="oled is the handheld's, pixel for pixel")
    group.add_argument("--rotation", type=int, choices=(0, 90, 180, 270), help="of the OLED; at 0 it is 128 wide")
    if backdrop:
        group.add_argument("--backdrop", type=Path, metavar="PICTURE", help="shown dimmed behind the well")


def _whole(lowest: int, highest: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isdecimal() and len(text) < 12 and lowest <= int(text) <= highest):
            raise argparse.ArgumentTypeError(f"{text!r} isn't a whole number from {lowest} to {highest}")
        return int(text)

    return parse
