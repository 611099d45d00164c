"""What only saves in a file need. Several copies of the game may share the file. A board with nvm never loads this."""

from __future__ import annotations

from core.saves.compaction import CompactedLog
from core.saves.log import Log
from core.saves.progress import suspend
from core.saves.repair import merged, newest_backup, tell, unfilled_gaps
from core.saves.saved_game_fields import game_key
from core.words import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from core.saves.autosave import Autosave
    from core.saves.journal import Journal

CHECKPOINT_TICKS = 5 * 60


def rewrite(journal: Journal, compacted: CompactedLog) -> None:
    data = compacted.to_bytes()
    journal.store.replace(data)
    journal.log = Log(data)


def repair(
    journal: Journal, read_backup: Callable[[], bytes] = bytes, set_aside: Callable[[bytes], str] | None = None
) -> None:
    """Make a damaged file again, from its whole records and its second copy. `set_aside` keeps it, and says where."""
    store = journal.store
    store.lock()  # another program may be halfway through an append, or through mending the file
    try:
        data, backup = store.read(), newest_backup([read_backup()])
        journal.log = log = Log(data)
        if not log.gaps and (data or not backup.generation):
            return
        only_appends_are_damaged = log.generation and log.gaps[0][0] >= log.sealed_length
        values = merged(Log() if only_appends_are_damaged else backup, log)
        mended = CompactedLog(values, max(log.generation, backup.generation) + 1)
        try:
            kept_at = set_aside(data) if set_aside else ""
            rewrite(journal, mended)
        except OSError as error:
            kept_at = ""
            journal.log, journal.read_only = Log(mended.to_bytes()), True
            journal.fail(error)
        tell(journal, data, unfilled_gaps(data, log, backup), kept_at)
    finally:
        store.unlock()


class ReplayCheckpoints:
    """Keeps a game with all its presses as it is played, and keeps it from being played in two places at once.

    While the game runs, no other copy of the program can continue it. While it is paused one can, and then it belongs
    to that copy.
    """

    def __init__(self, autosave: Autosave) -> None:
        self._autosave, self._journal, self._key = autosave, autosave.app.journal, game_key(autosave.ticket)
        self._kept_ticks = autosave.recorder.game.ticks
        self._as_left = b""  # the saved game, while it is paused
        self._ours = True

    def paused(self) -> None:
        self._kept_ticks, self._as_left = self._autosave.recorder.game.ticks, self._journal.get(self._key)
        self._journal.store.claim(None)

    def is_ours(self) -> bool:
        """After a pause, this claims the game again, and looks whether another copy has played it meanwhile."""
        if self._as_left:
            claimed = self._journal.store.claim(self._autosave.ticket)
            self._journal.refresh()
            self._ours = claimed and self._journal.get(self._key) == self._as_left
            self._as_left = b""
        return self._ours

    def tick(self) -> None:
        autosave, journal = self._autosave, self._journal
        if not self.is_ours():
            autosave.app.tell(say("cant-continue"), [say("open-elsewhere")])
        elif autosave.recorder.game.ticks >= self._kept_ticks + CHECKPOINT_TICKS:
            self._kept_ticks = autosave.recorder.game.ticks
            if autosave.is_worth_saving():
                journal.hurried = True
                suspend(journal, autosave.recorder, autosave.ticket, True, autosave.chosen_seed)
