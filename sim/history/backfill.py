"""Finds the games that a new history starts with, in the replay files and the score tables."""

from __future__ import annotations

from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from core import catalog
from core.replay.encoding import Replay
from core.replay.playback import Playback
from core.saves import scores
from core.saves.journal import Journal, Store
from core.saves.result import Entry, result_of
from firmware.parts.file_store import FileStore
from sim.errors import UserError
from sim.files import replay_files
from sim.files.folders import saves_file
from sim.history.games import PastGame, from_entry, past_game


class ImportedGame(NamedTuple):
    """A game from before the history was made."""

    game: PastGame
    replay: Replay | None
    for_good: bool


def games_to_import(warn: Callable[[str], None]) -> list[ImportedGame]:
    """The games, oldest first. Those known only from a score table have no date, and come before the rest."""
    entries = _table_entries()
    played = []
    for path, is_best in replay_files.all_kept():
        try:
            replay = replay_files.load(str(path))
            playback = Playback(replay)
        except (UserError, ValueError) as error:
            warn(f"{path.name} is left out of the history: {error}")
            continue
        playback.finish()
        result = result_of(playback.game)
        entry = entries.pop((result.rules, result.mode, *result.entry.numbers), None)
        if playback.game.pieces:
            game = past_game(playback.game, result, _date_of(path), entry.initials if entry else "")
            played.append(ImportedGame(game, replay, is_best or entry is not None))
    undated = [ImportedGame(from_entry(str(key[0]), str(key[1]), entry), None, False) for key, entry in entries.items()]
    return undated + played


def _table_entries() -> dict[tuple[str | int, ...], Entry]:
    """The entries of all score tables, each table's worst first, which is the likeliest order of play."""
    copy = Store()  # a copy in memory: the real saves may be in the middle of a change, and mustn't be repaired here
    copy.replace(FileStore(saves_file()).read())
    journal = Journal(copy, lambda message: None)
    return {
        (rules, mode, *entry.numbers): entry
        for rules, mode in catalog.games()
        for entry in reversed(scores.table(journal, rules, mode))
    }


def _date_of(path: Path) -> str:
    try:
        date = datetime.strptime(path.name[:15], "%Y%m%d-%H%M%S")
    except ValueError:
        date = datetime.fromtimestamp(path.stat().st_mtime)
    return date.astimezone().isoformat(timespec="seconds")
