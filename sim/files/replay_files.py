"""Replays on disk. A file holds the same one line that a handheld prints."""

from __future__ import annotations

import os
import re
from binascii import a2b_base64
from datetime import datetime
from pathlib import Path

from core import catalog
from core.packing import Reader
from core.replay.decoding import from_line
from core.replay.encoding import LINE_PREFIX, Replay
from firmware.parts.file_store import write_atomically
from sim.errors import UserError, decode_text, read_input
from sim.files.folders import replay_folder

RECENT_GAMES = 20
MAX_BYTES = 2 << 20
_LINE = re.compile(re.escape(LINE_PREFIX) + r"[A-Za-z0-9+/]+=*")


def save(replay: Replay, path: Path) -> None:
    write_atomically(path, "".join(replay.line_parts()).encode() + b"\n")


def keep(replay: Replay, is_best: bool) -> None:
    """Save a replay among the recent ones, and permanently too if it is a personal best."""
    game = re.sub(r"[^\w-]", "_", f"{replay.setup.rules}-{replay.setup.mode}")[:60]  # a user's rules may have any name
    name = f"{datetime.now():%Y%m%d-%H%M%S-%f}-{game}.pmr"
    if is_best:
        save(replay, replay_folder() / "best" / name)
    save(replay, replay_folder() / "recent" / name)
    for old in _recent()[:-RECENT_GAMES]:
        old.unlink(missing_ok=True)


def load(source: str | None) -> Replay:
    """Read a replay from a file, from standard input ("-") or from the line itself. None means the last game."""
    if source is None:
        if not _recent():
            raise UserError(f"no game has been recorded yet in {replay_folder()}; name a FILE")
        source = str(_recent()[-1])
    if source.startswith(LINE_PREFIX) and not os.path.exists(source):
        name, text = "that line", source
    else:
        name, text = source, decode_text(read_input(source, MAX_BYTES), source)
    try:
        return from_text(text)
    except ValueError as error:
        advice = ". If they are your own, add --rules FILE.py" if _has_unknown_rules(_line_in(text)) else ""
        raise UserError(f"can't play {name}: {error}{advice}") from None


def from_text(text: str) -> Replay:
    """Raises ValueError."""
    if not isinstance(text, str) or len(text) > MAX_BYTES:
        raise ValueError(f"a replay is a string of at most {MAX_BYTES:,} characters: the text of its file")
    return from_line(_line_in(text))


def _line_in(text: str) -> str:
    """A console's log has other lines too, and perhaps earlier games."""
    lines: list[str] = _LINE.findall(text)
    return lines[-1] if lines else text


def all_kept() -> list[tuple[Path, bool]]:
    """The path of each saved replay, oldest first, and whether it was a personal best."""
    files = {path.name: (path, False) for path in _recent()} | {path.name: (path, True) for path in _ours("best")}
    return [files[name] for name in sorted(files)]


def _has_unknown_rules(line: str) -> bool:
    """Whether a replay's first field, after four bytes of header, names a rule set that isn't loaded."""
    try:
        rules = Reader(a2b_base64(line.removeprefix(LINE_PREFIX) + "=="), 4).text()
    except ValueError:
        return False
    return line.startswith(LINE_PREFIX) and rules not in catalog.rule_names()


def _recent() -> list[Path]:
    return _ours("recent")


def _ours(folder: str) -> list[Path]:
    """A folder's replays, oldest first. Files with other names are left out, so they are never deleted."""
    return sorted((replay_folder() / folder).glob("[0-9]*-[0-9]*-[0-9]*-*.pmr"))
