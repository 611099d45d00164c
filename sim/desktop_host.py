"""The desktop's side of `Host`: a save file that copies of the game can share, and replay files."""

from __future__ import annotations

import os
from contextlib import ExitStack
from pathlib import Path

from core.app.host import Host
from core.recorder import MAX_EVENTS
from core.replay.encoding import Replay
from core.saves.journal import Store
from firmware.parts.file_store import FileStore
from sim.files import replay_files
from sim.views.painted_well import PaintedWell

_LOCK_SECONDS = 3


class SharedStore(FileStore):
    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self._locks = ExitStack()

    def lock(self) -> None:
        from filelock import FileLock

        self.path.parent.mkdir(parents=True, exist_ok=True)
        self._locks.enter_context(FileLock(self.path.with_suffix(".lock"), timeout=_LOCK_SECONDS))

    def unlock(self) -> None:
        self._locks.close()


def random_seed() -> int:
    return int.from_bytes(os.urandom(4)) >> 2


class DesktopHost(Host):
    """With no store, nothing is kept."""

    sleeps = False
    keeps_whole_games = True
    missing_options = ("up", "sound", "music", "brightness")

    def __init__(self, store: Store | None = None) -> None:
        super().__init__(store or Store(), random_seed, MAX_EVENTS)
        self.make_well = PaintedWell
        self.warnings: list[str] = []

    def warn(self, message: str) -> None:
        if message not in self.warnings:
            self.warnings.append(message)

    def finished(self, replay: Replay | None, rank: int) -> None:
        if replay is None:
            self.warn("this game was too long to keep as a replay")
        elif isinstance(self.store, FileStore):
            try:
                replay_files.keep(replay, is_best=rank == 1)
            except OSError as error:
                self.warn(f"can't keep the replay: {error}")
