"""The history in SQLite. Any method may raise OSError."""

from __future__ import annotations

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path

from core.replay.encoding import Replay, from_bytes
from sim.history.games import PastGame

VERSION = 1
REPLAY_BYTES = 32_000_000  # the limit on stored replays. Those that entered a table are kept anyway, and don't count
_BUSY_SECONDS = 5
_RECENT = 100  # a game's id (its ticket) is matched only among so many recent games, because ids repeat over years
_COLUMNS = PastGame._fields[:-1]
_GAMES = f"""SELECT {", ".join(_COLUMNS)}, size IS NOT NULL AS has_replay FROM games LEFT JOIN replays USING (number)
    WHERE rules = coalesce(?, rules) AND mode = coalesce(?, mode) ORDER BY number"""
_TABLES = (
    """CREATE TABLE games (
        number INTEGER PRIMARY KEY, date TEXT, rules TEXT NOT NULL, mode TEXT NOT NULL, level INTEGER NOT NULL,
        seed INTEGER NOT NULL, chosen_seed INTEGER NOT NULL, ranked INTEGER NOT NULL, value INTEGER NOT NULL,
        score INTEGER, ticks INTEGER NOT NULL, lines INTEGER NOT NULL, pieces INTEGER, presses INTEGER,
        attack INTEGER, won INTEGER, initials TEXT NOT NULL, ticket INTEGER)""",
    "CREATE INDEX games_by_mode ON games (rules, mode)",
    # Replays have their own table, so that listing the games doesn't read them.
    "CREATE TABLE replays (number INTEGER PRIMARY KEY, for_good INTEGER NOT NULL, size INTEGER NOT NULL, data BLOB)",
    "CREATE INDEX replays_by_age ON replays (for_good, number, size)",
)


class History:
    """The database of finished games. It is opened for each call, and made or rebuilt when it has to be."""

    def __init__(self, path: Path, warn: Callable[[str], None]) -> None:
        self._path, self._warn = path, warn

    def add(self, game: PastGame, replay: Replay | None, for_good: bool, ticket: int) -> None:
        """Add a game, or replace the one with the same ticket. A replay that is `for_good` is never pruned."""
        with self._open() as database:
            database.execute("BEGIN IMMEDIATE")
            same = database.execute(
                "SELECT number FROM games WHERE number > (SELECT max(number) FROM games) - ?"
                " AND (ticket, rules, mode, seed) = (?, ?, ?, ?)",
                (_RECENT, ticket, game.rules, game.mode, game.seed),
            ).fetchone()
            _insert(database, game._replace(number=same[0]) if same else game, replay, for_good, ticket)
            _prune(database)
            database.execute("COMMIT")

    def games(self, rules: str | None = None, mode: str | None = None) -> list[PastGame]:
        """The games, oldest first, of those rules and that mode if they are given."""
        with self._open() as database:
            return list(map(PastGame._make, database.execute(_GAMES, (rules, mode))))

    def modes(self) -> list[tuple[str, str]]:
        """The rules and modes that have been played, the latest first."""
        with self._open() as database:
            return list(database.execute("SELECT rules, mode FROM games GROUP BY 1, 2 ORDER BY max(number) DESC"))

    def replay(self, number: int | None) -> Replay | None:
        """A game's replay, if it still has one. Raises ValueError if it can't be played here."""
        data = self.replay_bytes(number)
        return from_bytes(data) if data else None

    def replay_bytes(self, number: int | None) -> bytes | None:
        with self._open() as database:
            row = database.execute("SELECT data FROM replays WHERE number = ?", (number,)).fetchone()
        return row[0] if row else None

    def number_of(self, rules: str, mode: str, seed: int, ticks: int, value: int) -> int | None:
        with self._open() as database:
            number: int | None = database.execute(
                "SELECT min(number) FROM games WHERE (rules, mode, seed, ticks, value) = (?, ?, ?, ?, ?)",
                (rules, mode, seed, ticks, value),
            ).fetchone()[0]
        return number

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        try:
            try:
                database = self._connect()
            except sqlite3.DatabaseError as error:
                self._set_aside_if_damaged(error)
                database = self._connect()
            with closing(database):
                yield database
        except sqlite3.Error as error:
            self._set_aside_if_damaged(error)
            raise OSError(f"{self._path} was damaged, and has been started afresh") from None

    def _connect(self) -> sqlite3.Connection:
        database = sqlite3.connect(self._path, timeout=_BUSY_SECONDS, isolation_level=None)
        try:
            if _version(database) > VERSION:
                raise OSError(f"{self._path} is from a newer Pocketmino, and is left as it is")
            if not _version(database):
                _create(database, self._warn)
        except BaseException:
            database.close()
            raise
        return database

    def _set_aside_if_damaged(self, error: sqlite3.Error) -> None:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise OSError(f"{self._path}: {error}") from None
        names = (self._path.with_name(f"{self._path.name}.damaged-{number}") for number in count(1))
        kept = self._path.rename(next(name for name in names if not name.exists()))
        self._warn(f"the history was damaged, and is kept as {kept}. It starts again from the tables and replay files")


def _version(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def _create(database: sqlite3.Connection, warn: Callable[[str], None]) -> None:
    from sim.history.backfill import games_to_import

    games = games_to_import(warn)  # this is slow, so it is done before the database is locked
    database.execute("BEGIN IMMEDIATE")
    if not _version(database):
        for statement in _TABLES:
            database.execute(statement)
        for imported in games:
            _insert(database, imported.game, imported.replay, imported.for_good, None)
        database.execute(f"PRAGMA user_version = {VERSION}")
    database.execute("COMMIT")


def _insert(
    database: sqlite3.Connection, game: PastGame, replay: Replay | None, for_good: bool, ticket: int | None
) -> None:
    number = database.execute(
        f"REPLACE INTO games ({', '.join(_COLUMNS)}, ticket) VALUES ({'?, ' * len(_COLUMNS)}?)",
        (*game[: len(_COLUMNS)], ticket),
    ).lastrowid
    database.execute("DELETE FROM replays WHERE number = ?", (number,))
    if replay:
        data = replay.to_bytes()
        database.execute("INSERT INTO replays VALUES (?, ?, ?, ?)", (number, for_good, len(data), data))


def _prune(database: sqlite3.Connection) -> None:
    """Delete the oldest replays until the rest are within the limit. Their games stay."""
    excess = database.execute("SELECT total(size) FROM replays WHERE for_good = 0").fetchone()[0] - REPLAY_BYTES
    while excess > 0:
        oldest = "SELECT number, size FROM replays WHERE for_good = 0 ORDER BY number LIMIT 1"
        number, size = database.execute(oldest).fetchone()
        database.execute("DELETE FROM replays WHERE number = ?", (number,))
        excess -= size
