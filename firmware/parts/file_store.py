"""The journal in a file, where there is no nvm. Not for CircuitPython, whose drive is never written."""

from __future__ import annotations

import os
from pathlib import Path

from core.saves.journal import Store

MAX_BYTES = 4 << 20


def write_atomically(path: Path, data: bytes) -> None:
    """After a crash or on a full disk, the file is either as it was or whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)


class FileStore(Store):
    def __init__(self, path: str | Path) -> None:
        self.path = Path(path)

    def read(self) -> bytes:
        try:
            with self.path.open("rb") as file:
                data = file.read(MAX_BYTES + 1)
        except (FileNotFoundError, NotADirectoryError):
            return b""
        if len(data) > MAX_BYTES:
            raise OSError(f"{self.path} is larger than {MAX_BYTES} bytes")
        return data

    def replace(self, data: bytes) -> None:
        write_atomically(self.path, data)
