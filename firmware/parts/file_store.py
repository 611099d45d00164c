"""Keeps the journal in a file, on a desktop or a Raspberry Pi. On CircuitPython a cut in that could ruin the drive."""

from __future__ import annotations

import os
import sys
from contextlib import suppress
from itertools import count
from pathlib import Path

from core.saves import shared_file
from core.saves.journal import Journal, Store

MAX_BYTES = 4 << 20
_MOST_APPENDED = 1 << 18  # bytes of checkpoints, after which the file is written afresh


def _empty_the_disks_cache(descriptor: int) -> None:
    """On macOS, fsync leaves that to a second call, which not every file system has."""
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def write_atomically(path: Path, data: bytes) -> None:
    """After a crash or on a full disk, the file is either as it was or whole. A symbolic link is written through."""
    path = Path(os.path.realpath(path))
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
            _empty_the_disks_cache(file.fileno())
        with suppress(OSError):
            draft.chmod(path.stat().st_mode)
        os.replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)


class FileStore(Store):
    """The shared file. Each save replaces it whole, and then its second copy; only checkpoints are appended."""

    size = MAX_BYTES * 3 // 4  # the rest is left for checkpoints
    appends_safely = True

    def __init__(self, path: str | Path) -> None:
        self.path = Path(path)
        self._backup_path = self.path.with_name(self.path.name + ".copy")

    def read(self) -> bytes:
        return _read(self.path)

    def replace(self, data: bytes) -> None:
        if len(data) > MAX_BYTES:
            raise OSError(f"{self.path} would be larger than {MAX_BYTES} bytes")
        write_atomically(self.path, data)
        with suppress(OSError):  # the save itself has been made
            write_atomically(self._backup_path, data)

    def write(self, at: int, data: bytes | memoryview) -> None:
        if at + len(data) > MAX_BYTES:
            raise OSError(f"{self.path} would be larger than {MAX_BYTES} bytes")
        with self.path.open("r+b", buffering=0) as file:
            file.seek(at)
            if file.write(data) != len(data):
                file.truncate(at)
                raise OSError("the disk is full")

    def append_limit(self, journal: Journal) -> int:
        """A checkpoint is appended to a file that exists, since that doesn't wait for the disk."""
        return journal.log.sealed_length + _MOST_APPENDED if journal.hurried and journal.log.end else 0

    def repair(self, journal: Journal) -> None:
        if journal.log.gaps or (not journal.log.data and self._read_backup()):
            shared_file.repair(journal, self._read_backup, self.set_aside)

    def _read_backup(self) -> bytes:
        """The second copy counts only while the file exists: whoever deletes the saves means to start afresh."""
        try:
            return _read(self._backup_path) if self.path.exists() else b""
        except OSError:
            return b""

    def set_aside(self, data: bytes) -> str:
        """Keep a damaged file for its owner, and say where."""
        names = (self.path.with_name(f"{self.path.name}.damaged-{number}") for number in count(1))
        path = next(name for name in names if not os.path.lexists(name))
        write_atomically(path, data)
        return str(path)


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (FileNotFoundError, NotADirectoryError):
        return b""
    if len(data) > MAX_BYTES:
        raise OSError(f"{path} is larger than {MAX_BYTES} bytes")
    return data
