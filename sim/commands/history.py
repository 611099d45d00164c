"""`pocketmino history`: print the finished games."""

from __future__ import annotations

import csv
import io
import json
from argparse import Namespace
from base64 import b64encode
from functools import cache

from core import catalog
from core.app.figures import clock, per_second, reading
from core.replay.encoding import LINE_PREFIX
from sim.errors import UserError, complain, printable
from sim.files.folders import history_file
from sim.history.database import History
from sim.history.games import PastGame

_ROW = "%6s  %-16s  %-20s%10s%10s%7s%10s  %s"
_printable = cache(printable)  # the same few initials come thousands of times


def main(options: Namespace) -> int:
    history = History(history_file(), complain)
    try:
        if options.replay is not None:
            return _print_replay(history, options.replay)
        _check_names(options.rules, options.mode, history)
        as_text = _as_json if options.json else _as_csv if options.csv else _as_table
        text = as_text(history.games(options.rules, options.mode))
    except OSError as error:
        raise UserError(f"can't read the history: {error}") from None
    print(text, end="")
    return 0


def _print_replay(history: History, number: int) -> int:
    data = history.replay_bytes(number)  # not decoded, because its rules may be a user's that aren't loaded
    if not data:
        raise UserError(f"the history has no replay of a game {number}")
    print(LINE_PREFIX + b64encode(data).decode())
    return 0


def _check_names(rules: str | None, mode: str | None, history: History) -> None:
    if rules is not None or mode is not None:
        all_rules, all_modes = zip(*catalog.games(), *history.modes(), strict=True)
        for kind, name, names in (("rules", rules, all_rules), ("mode", mode, all_modes)):
            if name is not None and name not in names:
                raise UserError(f"{name!r} isn't known as {kind}; there are {', '.join(dict.fromkeys(names))}")


def _as_json(games: list[PastGame]) -> str:
    rows = [game._asdict() for game in games]
    for flag in ("chosen_seed", "ranked", "won", "has_replay"):  # SQLite stores these as 0 and 1
        for row in rows:
            row[flag] = None if row[flag] is None else row[flag] != 0
    return json.dumps(rows, separators=(",", ":"), check_circular=False) + "\n"


def _as_csv(games: list[PastGame]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(PastGame._fields)
    for game in games:
        rules, mode, initials = _as_cell(game.rules), _as_cell(game.mode), _as_cell(game.initials)
        as_it_is = rules == game.rules and mode == game.mode and initials == game.initials
        writer.writerow(game if as_it_is else game._replace(rules=rules, mode=mode, initials=initials))
    return text.getvalue()


@cache
def _as_cell(text: str) -> str:
    """Quote text that a spreadsheet would run as a formula, like `=B2`, or turn into a number or date, like `1-2`."""
    return printable(text) if not text or text[0].isalpha() else "'" + printable(text)


@cache
def _name_and_ranking(rules: str, mode: str) -> tuple[str, str, bool]:
    return printable(f"{rules} {mode}"), catalog.ranking(mode), catalog.is_race(mode)


def _remarks(game: PastGame) -> str:
    against = f"{game.verdict()} against {printable(game.rival or 'a rival')}" if game.verdict() else ""
    return ", ".join(
        filter(None, (against, f"chosen seed {game.seed}" if game.chosen_seed else printable(game.initials)))
    )


def _as_table(games: list[PastGame]) -> str:
    if not games:
        return "No games yet.\n"
    lines = [(_ROW % ("game", "date", "mode", "result", "time", "lines", "pieces/s", "")).rstrip()]
    for game in games:
        name, ranking, is_race = _name_and_ranking(game.rules, game.mode)
        date, ticks, pieces = game.date, game.ticks, game.pieces
        cells = (
            game.number,
            f"{date[:10]} {date[11:16]}" if date and date.isprintable() else "-",
            name,
            "-" if is_race and not game.won else reading(ranking, game.value),
            clock(ticks),
            game.lines,
            per_second(pieces, ticks) if pieces else "-",
            _remarks(game) if game.chosen_seed or game.verdict() else _printable(game.initials),
        )
        lines.append((_ROW % cells).rstrip())
    return "\n".join(lines) + "\n"
