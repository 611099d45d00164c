"""The last few builds, kept by the digest of all that went into them."""

from __future__ import annotations

import hashlib
import io
import os
import sys
import zipfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

import platformdirs

from firmware.parts.file_store import write_atomically
from sim.board.build.sources import Files

_KEPT = 20
_in_memory: dict[str, Files] = {}


def cached(sources: Files, programs: Sequence[str], build: Callable[[Files, Sequence[str]], Files]) -> Files:
    """The result of `build`, from memory or disk if it is there. A damaged or read-only cache only costs time."""
    key = _key(sources, list(programs))
    if key not in _in_memory:
        path = _folder() / f"{key}.zip"
        kept = _read(path)
        _in_memory[key] = kept or build(sources, programs)
        if not kept:
            with suppress(OSError):
                _keep(path, _in_memory[key])
    return dict(_in_memory[key])


def _key(*inputs: object) -> str:
    steps = {path.name: path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.*"))}
    return hashlib.sha256(repr((sys.version_info[:2], steps, inputs)).encode()).hexdigest()[:32]


def _folder() -> Path:
    return Path(os.environ.get("POCKETMINO_HOME") or platformdirs.user_cache_dir("pocketmino", False), "builds")


def _read(path: Path) -> Files | None:
    try:
        with zipfile.ZipFile(path) as archive:
            files = {name: archive.read(name) for name in archive.namelist()}
            return files if int(archive.comment) == len(files) else None
    except Exception:  # there is none; or it is damaged, which `zipfile` reports by many kinds of error
        return None


def _keep(path: Path, files: Files) -> None:
    zipped = io.BytesIO()
    with zipfile.ZipFile(zipped, "w") as archive:
        archive.comment = b"%d" % len(files)  # each file has a checksum, but the list of them has none
        for name, data in files.items():
            archive.writestr(name, data)
    write_atomically(path, zipped.getvalue())
    for old in sorted(path.parent.glob("*.zip"), key=os.path.getmtime)[:-_KEPT]:
        old.unlink()
