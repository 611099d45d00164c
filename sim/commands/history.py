from __future__ import annotations

import csv
import json
import sys
from argparse import Namespace
from functools import cache

from core import catalog
from core.app.figures import clock, per_second, reading
from sim.errors import UserError, complain, printable
from sim.files.folders import history_file
from sim.history.database import History
from sim.history.games import PastGame

_FLAGS = ("chosen_seed", "ranked", "won", "has_replay")
_ROW = "{:>6}  {:<16}  {:<20}{:>10}{:>10}{:>7}{:>10}  {}"
_printable = cache(printable)  # a few names, ten thousand times


def main(options: Namespace) -> int:
    history = History(history_file(), complain)
    try:
        if options.replay is not None:
            return _print_replay(history, options.replay)
        games = history.games(options.rules, options.mode)
        if not games:
            _check_names(options.rules, options.mode, history.modes())
    except OSError as error:
        raise UserError(f"can't read the history: {error}") from None
    if options.json:
        print(json.dumps([_as_dict(game) for game in games]))
    elif options.csv:
        writer = csv.writer(sys.stdout, lineterminator="\n")
        writer.writerow(PastGame._fields)
        writer.writerows(map(_as_cells, games))
    elif games:
        heading = _ROW.format("game", "date", "mode", "result", "time", "lines", "pieces/s", "")
        print(heading.rstrip(), *map(_as_line, games), sep="\n")
    else:
        print("No games yet.")
    return 0


def _print_replay(history: History, number: int) -> int:
    try:
        replay = history.replay(number)
    except ValueError as error:
        raise UserError(f"can't play game {number}: {error}") from None
    if not replay:
        raise UserError(f"the history has no replay of a game {number}")
    print("".join(replay.line_parts()))
    return 0


def _check_names(rules: str | None, mode: str | None, played: list[tuple[str, str]]) -> None:
    known = catalog.games() + played
    for kind, name, names in (
        ("rules", rules, [game[0] for game in known]),
        ("mode", mode, [game[1] for game in known]),
    ):
        if name is not None and name not in names:
            raise UserError(f"{name!r} isn't known as {kind}; there are {', '.join(dict.fromkeys(names))}")


def _as_dict(game: PastGame) -> dict[str, object]:
    fields = game._asdict()
    for flag in _FLAGS:
        if fields[flag] is not None:
            fields[flag] = bool(fields[flag])
    return fields


def _as_cells(game: PastGame) -> PastGame:
    return game._replace(rules=_as_text(game.rules), mode=_as_text(game.mode), initials=_as_text(game.initials))


@cache
def _as_text(text: str) -> str:
    """A spreadsheet would run `-A1` or `=B2` as a formula, and make numbers and dates of `007` and `1-2`."""
    return printable(text) if not text or text[0].isalpha() else "'" + printable(text)


@cache
def _name_and_ranking(rules: str, mode: str) -> tuple[str, str, bool]:
    return printable(f"{rules} {mode}"), catalog.ranking(mode), catalog.is_race(mode)


def _as_line(game: PastGame) -> str:
    name, ranking, is_race = _name_and_ranking(game.rules, game.mode)
    return _ROW.format(
        game.number,
        game.date[:16].replace("T", " ") if game.date and game.date.isprintable() else "-",
        name,
        "-" if is_race and not game.won else reading(ranking, game.value),
        clock(game.ticks),
        game.lines,
        per_second(game.pieces, game.ticks) if game.pieces else "-",
        f"chosen seed {game.seed}" if game.chosen_seed else _printable(game.initials),
    ).rstrip()
