"""The history in SQLite. Any method may raise OSError."""

from __future__ import annotations

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path

from core.replay.decoding import from_bytes
from core.replay.encoding import Replay
from sim.history.checks import check, is_damage
from sim.history.games import PastGame

VERSION = 2
REPLAY_BYTES = 32_000_000  # the limit on stored replays. Those that entered a table are kept anyway, and don't count
_BUSY_SECONDS, _MAKING_SECONDS = 5, 60
_RECENT = 100  # a game's id (its ticket) is matched only among so many recent games, because ids repeat over years
_COLUMNS = [name for name in PastGame._fields if name != "has_replay"]
_GAMES = f"""SELECT {", ".join(PastGame._fields).replace("has_replay", "size IS NOT NULL")}
    FROM games LEFT JOIN replays USING (number)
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
_ADD_RIVAL = "ALTER TABLE games ADD COLUMN rival TEXT"  # which makes version 2


class History:
    """The database of finished games. Each call opens it, checks it if it has changed, and rebuilds it if need be."""

    def __init__(self, path: Path, warn: Callable[[str], None]) -> None:
        self._path, self._warn = path, warn
        self._checked: object = None  # the file's size and time when we last left it whole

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
            if not self._path.exists() or not (self._checked == self._stamp() or self._is_sound()):
                self._mend()
            with closing(self._connect()) as database:
                yield database
            self._checked = self._stamp()
        except (sqlite3.Error, UnicodeError) as error:
            self._checked = None  # the next call mends it, if this is damage
            raise OSError(f"{self._path}: {error}") from None

    def _stamp(self) -> object:
        status = self._path.stat()
        return status.st_size, status.st_mtime_ns

    def _connect(self) -> sqlite3.Connection:
        return sqlite3.connect(self._path, timeout=_BUSY_SECONDS, isolation_level=None)

    def _is_sound(self) -> bool:
        """Whether the file is a whole history. One from an older release is brought up to date."""
        try:
            with closing(self._connect()) as database:
                version = _version(database)
                if version > VERSION:
                    raise OSError(f"{self._path} is from a newer Pocketmino, and is left as it is")
                if version < 1:
                    return False
                check(database, (*_TABLES, _ADD_RIVAL)[: len(_TABLES) + version - 1])
                if version < VERSION:
                    _upgrade(database)
        except (sqlite3.Error, UnicodeError) as error:
            if is_damage(error):
                return False
            raise
        return True

    def _mend(self) -> None:
        """Make the file, after setting a damaged one aside. Another copy of the game may be doing the same."""
        from filelock import FileLock

        with FileLock(self._path.with_suffix(".lock"), timeout=_MAKING_SECONDS):
            if self._path.exists():
                if self._is_sound():
                    return
                names = (self._path.with_name(f"{self._path.name}.damaged-{number}") for number in count(1))
                kept = self._path.rename(next(name for name in names if not name.exists()))
                self._warn(
                    f"the history was damaged, and is kept as {kept}. It starts again from the tables and replay files"
                )
            _create(self._path, self._warn)


def _version(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def _create(path: Path, warn: Callable[[str], None]) -> None:
    """It is made under another name, so that an empty or partial file always means damage."""
    from sim.history.backfill import games_to_import

    draft = path.with_suffix(".new")
    draft.unlink(missing_ok=True)
    with closing(sqlite3.connect(draft, isolation_level=None)) as database:
        for statement in ("BEGIN", *_TABLES, _ADD_RIVAL, f"PRAGMA user_version = {VERSION}"):
            database.execute(statement)
        for imported in games_to_import(warn):
            _insert(database, imported.game, imported.replay, imported.for_good, None)
        database.execute("COMMIT")
    draft.replace(path)


def _upgrade(database: sqlite3.Connection) -> None:
    database.execute("BEGIN IMMEDIATE")
    if _version(database) == 1:
        database.execute(_ADD_RIVAL)
        database.execute("UPDATE games SET rival = mode WHERE mode LIKE 'versus%'")
        database.execute(f"PRAGMA user_version = {VERSION}")
    database.execute("COMMIT")


def _insert(
    database: sqlite3.Connection, game: PastGame, replay: Replay | None, for_good: bool, ticket: int | None
) -> None:
    number = database.execute(
        f"REPLACE INTO games ({', '.join(_COLUMNS)}, ticket) VALUES ({'?, ' * len(_COLUMNS)}?)",
        (*(getattr(game, name) for name in _COLUMNS), ticket),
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
