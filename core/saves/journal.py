"""Named values that outlast the power. They are saved together or not at all, and saving never causes a crash."""

from __future__ import annotations

from core.saves import log
from core.saves.log import Log

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from nvm import ByteArray

    from core.saves.compaction import CompactedLog

VERSION = log.VERSION
ENDED_KEY = "ended"  # lists what a full store has dropped, until the player has been told


class Store:
    """Where a journal's log lives. Any method may raise OSError.

    There are two kinds: a board's flash (`NvmStore`), and a file that copies of the game share (`FileStore`).
    This base class keeps the log in memory, and treats it as a shared file.
    """

    size = 0  # the most bytes that a compacted log may take, or 0 for no limit
    is_shared = True  # another journal may write to it, so it is read again, under the lock, before each save
    appends_safely = False  # whether a power cut during `write` leaves the earlier records whole
    _data = b""

    def read(self) -> bytes:
        return self._data

    def view(self, data: bytes) -> bytes | bytearray | ByteArray:
        """Where the bytes that were just read can be found from now on. Flash needs no copy of them in RAM."""
        return data

    def replace(self, data: bytes) -> None:
        self._data = data

    def write(self, at: int, data: bytes | memoryview) -> None:
        """Fill in blank bytes."""
        self._data = self._data[:at] + bytes(data)

    def append_limit(self, journal: Journal) -> int:
        """How long appending the next save may make the log. A save that would pass this compacts it."""
        return self.size

    def rewrite(self, journal: Journal, compacted: CompactedLog) -> None:
        """Replace the journal's log with a compacted one."""
        from core.saves.shared_file import rewrite

        rewrite(journal, compacted)

    def repair(self, journal: Journal) -> None:
        """The log has just been read. Mend it if it is damaged."""
        if journal.log.gaps:
            from core.saves.shared_file import repair

            repair(journal)

    def tidy(self, journal: Journal) -> None:
        """No one is playing, so this is the time for slow work."""

    def backup_writer(self) -> Callable[[memoryview], None] | None:
        """A function that writes the second copy of the log, where that is needed before an erase and is possible."""
        return None

    def claim(self, ticket: int | None) -> bool:
        """Make this game the one that we are playing, unless another program is playing it. None lets go."""
        return True

    def lock(self) -> None:
        """Keep other programs out until `unlock`."""

    def unlock(self) -> None:
        """Let other programs in again."""


class Journal:
    """Values by key, in a store. What one `with journal:` block puts is saved together or not at all.

    What can't be saved waits in `unsaved` for the next save, and `failing` is true meanwhile.
    A compaction of flash borrows `workspace`, and leaves it as it was. Given a workspace, the journal also puts
    such a compaction off until `settle`, because a board's stack is too short to run it from deep inside a screen.
    """

    def __init__(self, store: Store, warn: Callable[[str], None], workspace: bytearray | None = None) -> None:
        self.store, self.warn, self.workspace = store, warn, workspace
        self.read_only = self.failing = self._locked = self.needs_compaction = False
        self.hurried = False  # the next save is only a checkpoint, so it must be quick and must risk nothing
        self.notices: list[str] = []  # core.saves.notices puts these into words
        self.log = Log()
        self.unsaved: dict[str, bytes] = {}
        self._before = self.unsaved
        self._load()

    def get(self, key: str) -> bytes:
        return self.unsaved[key] if key in self.unsaved else self.log.get(key)

    def put(self, key: str, value: bytes) -> None:
        """An empty value removes the key."""
        if value != self.get(key):
            self.unsaved[key] = value

    def keys(self, prefix: str = "") -> list[str]:
        return sorted(self.values(prefix))

    def values(self, prefix: str = "") -> dict[str, bytes]:
        values = {}
        for key in list(self.log.places) + list(self.unsaved):
            value = key.startswith(prefix) and self.get(key)
            if value:
                values[key] = value
        return values

    def refresh(self) -> None:
        """Take in what other programs have saved."""
        if self.store.is_shared and not self.read_only:
            self._load()

    def rest(self) -> None:
        """No game is being played here: let go of the last one, and try again any save that failed."""
        self.store.claim(None)
        if self.failing and not self.read_only:
            with self:
                pass
        self.refresh()

    def tidy(self) -> None:
        """Make room if little is left. Call it as the board falls asleep, when a power cut is least likely."""
        if not self.read_only:
            self.store.tidy(self)

    def settle(self, make_room: Callable[[], None] | None = None) -> None:
        """Run a compaction that was put off. If memory runs out, it is tried once more after `make_room`."""
        if self.needs_compaction:
            self.needs_compaction = False
            if not self.compact(is_last_try=not make_room) and make_room:
                make_room()
                self.compact()
            self.hurried = False

    def __enter__(self) -> None:
        try:
            self.store.lock()
            self._locked = True
        except OSError as error:
            self.fail(error)
        self.refresh()
        self._before, self.unsaved = self.unsaved, dict(self.unsaved)

    def __exit__(self, raised: object = None, *_: object) -> None:
        try:
            if raised:
                self.unsaved = self._before
            elif self.unsaved and self._locked and not self.read_only:
                self._save()
        except (OSError, RuntimeError, MemoryError) as error:
            self.fail(error)
        finally:
            self._before, self.hurried = self.unsaved, False
            if self._locked:
                self._locked = False
                self.store.unlock()

    def _save(self) -> None:
        end = self.log.end
        room = self.store.append_limit(self) - end
        record = log.record_of(self.unsaved) if room > 0 else b""
        if 0 < len(record) <= room:
            self.append(record)
            for key in self.unsaved:
                self.log.places[key] = end
            self.unsaved, self.failing = {}, False
            self.refresh()
        elif self.workspace and not self.store.is_shared:
            self.needs_compaction = True
        else:
            self.compact()

    def append(self, record: bytes | memoryview) -> None:
        at = self.log.end
        self.log.end = self.store.size  # if the write fails, nothing more is appended
        self.store.write(at, record)
        self.log.end = at + len(record)

    def compact(self, is_last_try: bool = True) -> bool:
        """Write the log afresh, with all that is unsaved. Returns False only if memory ran out."""
        try:
            from core.saves.compaction import compact

            compact(self)
            self.failing = False
        except (OSError, RuntimeError, MemoryError) as error:
            had_memory = not isinstance(error, MemoryError)
            if had_memory or is_last_try:
                self.fail(error)
            return had_memory
        return True

    def fail(self, error: Exception) -> None:
        self.failing = True
        self.warn(f"can't save: {str(error) or 'no memory'}")

    def note_ended(self) -> None:
        """If a full store has dropped something, see that the player hears of it."""
        if ENDED_KEY not in self.notices and self.get(ENDED_KEY):
            self.notices.append(ENDED_KEY)

    def _load(self) -> None:
        store = self.store
        try:
            data = store.read()
            self.log = Log(data)
            self.log.data = store.view(data)
            if self.log.newer:
                self.read_only = self.failing = True
                self.warn("the saves are from a newer Pocketmino, and are left as they are: nothing will be saved")
            else:
                store.repair(self)
            self.note_ended()
        except OSError as error:
            self.read_only = self.failing = True  # writing would replace what we couldn't read
            self.warn(f"can't read the saves, so nothing will be saved: {error}")
