"""Finds damage in a history. SQLite itself reads on past much of it, and gives wrong or fewer rows."""

from __future__ import annotations

import sqlite3
from collections.abc import Iterable
from contextlib import closing
from zlib import crc32

_WHOLE_NUMBERS = "level seed chosen_seed ranked value ticks lines".split()
_MAY_BE_UNKNOWN = "score pieces presses attack won ticket".split()
_ODD_ROWS = " OR ".join(
    [f"typeof({name}) != 'integer'" for name in _WHOLE_NUMBERS]
    + [f"typeof({name}) NOT IN ('integer', 'null')" for name in _MAY_BE_UNKNOWN]
    + [f"typeof({name}) != 'text'" for name in ("rules", "mode", "initials")]
    + ["typeof(date) NOT IN ('text', 'null')"]
)


class Damaged(sqlite3.DatabaseError):
    """The file can't be trusted."""


def is_damage(error: Exception) -> bool:
    """As opposed to a disk that is full, or a file that is locked or read-only."""
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF  # a plain error is a spoilt table or text
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT)


def check(database: sqlite3.Connection, schema: Iterable[str]) -> None:
    """Raises an error for which `is_damage` is true. `schema` has the statements that made its tables."""
    with closing(sqlite3.connect(":memory:")) as fresh:
        fresh.executescript(";".join(schema))
        if _columns(fresh) - _columns(database):
            raise Damaged
    if database.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        raise Damaged
    if database.execute(f"SELECT 1 FROM games WHERE {_ODD_ROWS}").fetchone():
        raise Damaged
    texts = "rules || mode || initials || coalesce(date, '')"
    database.execute(f"SELECT group_concat({texts}) FROM games").fetchone()  # which raises unless they are UTF-8
    for (data,) in database.execute("SELECT data FROM replays"):
        if not isinstance(data, bytes) or crc32(data[:-4]) != int.from_bytes(data[-4:], "little"):
            raise Damaged


def _columns(database: sqlite3.Connection) -> set[object]:
    return {column for table in ("games", "replays") for column in database.execute(f"PRAGMA table_info({table})")}
