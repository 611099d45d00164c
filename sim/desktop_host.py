"""The desktop's side of `Host`: a save file that copies of the game can share, replay files and the history."""

from __future__ import annotations

import os
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

from core.app import screens
from core.app.host import Host
from core.app.screen import Item
from core.recorder import MAX_EVENTS
from core.replay.encoding import Replay
from core.saves.journal import Store
from core.saves.progress import replay_of
from core.words import say
from firmware.parts.file_store import FileStore
from sim.files import replay_files
from sim.files.folders import history_file
from sim.history.database import History
from sim.history.games import past_game
from sim.views.painted_well import PaintedWell

if TYPE_CHECKING:
    from filelock import BaseFileLock

    from core.app.app import App
    from core.saves.autosave import Autosave
    from core.saves.result import Entry, Result

_LOCK_SECONDS = 10
_FALSE_START = 7  # a game that is restarted before so many pieces stays out of the history


class SharedStore(FileStore):
    """The save file, with locks that let several copies of the game share it.

    They are the operating system's locks, so a program that is killed leaves none held.
    """

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self._lock: BaseFileLock | None = None
        self._claim: BaseFileLock | None = None

    def lock(self) -> None:
        self._lock = self._lock or self._new_lock(self._real_path().with_suffix(".lock"), _LOCK_SECONDS)
        self._lock.acquire()

    def unlock(self) -> None:
        if self._lock:
            self._lock.release()

    def claim(self, ticket: int | None) -> bool:
        path = self._real_path().with_name(f".playing-{ticket}.lock")
        if self._claim and self._claim.lock_file == str(path):
            return True
        self._let_go()
        if ticket is not None:
            try:
                claim = self._new_lock(path, 0)
                claim.acquire()
                self._claim = claim
            except TimeoutError:
                return False
            except OSError:
                pass  # where nothing can be written, nothing can be recorded twice
        return True

    def _let_go(self) -> None:
        claim, self._claim = self._claim, None
        if claim:
            with suppress(OSError):  # Windows refuses, and removes it as it is released
                os.unlink(claim.lock_file)
            claim.release()

    def _real_path(self) -> Path:
        return Path(os.path.realpath(self.path))

    def _new_lock(self, path: Path, seconds: float) -> BaseFileLock:
        from filelock import FileLock

        path.parent.mkdir(parents=True, exist_ok=True)
        return FileLock(path, timeout=seconds)


def random_seed() -> int:
    return int.from_bytes(os.urandom(4)) >> 2


class DesktopHost(Host):
    """What the app needs from a desktop. Given no store, it keeps nothing."""

    sleeps = groups_modes = False
    keeps_whole_games = True
    undo_depth = 0
    missing_options = ("up", "sound", "music", "brightness")
    rival: str | None = None  # in a match: the id of the name of whoever plays the other side
    _is_false_start = False

    def __init__(self, store: Store | None = None) -> None:
        super().__init__(store or Store(), random_seed, MAX_EVENTS)
        self.make_well = PaintedWell
        self.warnings: list[str] = []
        self._history = History(history_file(), self.warn) if isinstance(store, FileStore) else None
        self.best_replay = self._best_replay

    def warn(self, message: str) -> None:
        if message not in self.warnings:
            self.warnings.append(message)

    def archive(self, autosave: Autosave, result: Result, rank: int) -> None:
        game = autosave.recorder.game
        self._is_false_start = autosave.is_restarted and not game.over and game.pieces < _FALSE_START and not rank
        if self._history and not self._is_false_start:
            recorder, now = autosave.recorder, datetime.now().astimezone().isoformat(timespec="seconds")
            past = past_game(game, result, now, result.entry.initials if rank else "", self.rival)
            try:
                self._history.add(past, replay_of(recorder), rank > 0, autosave.ticket)
            except Exception as error:  # whatever befalls the history, the score has yet to be saved
                self.warn(f"can't add the game to the history: {error}")

    def finished(self, replay: Replay | None, rank: int) -> None:
        if replay is None:
            self.warn("this game was too long to keep as a replay")
        elif isinstance(self.store, FileStore) and not self._is_false_start:
            try:
                replay_files.keep(replay, is_best=rank == 1)
            except OSError as error:
                self.warn(f"can't keep the replay: {error}")

    def extra_items(self, app: App, screen: screens.Maker, *about: Any) -> list[Item]:
        history = self._history
        return (
            [Item(say("history"), lambda: self._show(app, history))] if history and screen == screens.title_menu else []
        )

    def _show(self, app: App, history: History) -> None:
        from sim.history.screen import HistoryScreen

        try:
            app.show(HistoryScreen(app, history))
        except OSError as error:
            self.warn(f"can't read the history: {error}")

    def _best_replay(self, rules: str, mode: str, entry: Entry) -> Replay | None:
        history = self._history
        try:
            return (
                history.replay(history.number_of(rules, mode, entry.seed, entry.ticks, entry.value))
                if history
                else None
            )
        except (OSError, ValueError) as error:
            self.warn(f"can't read the best game's replay: {error}")
            return None
