"""Named values that outlast the power: saved together or not at all, and never the cause of a crash."""

from __future__ import annotations

from core.loader import load
from core.saves import log
from core.saves.log import Log

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from nvm import ByteArray

VERSION = log.VERSION
ENDED_KEY = "ended"  # what a full store has dropped, until the player has been told
_LOW_ROOM = 512  # more than any one save
_MOST_APPENDED = 1 << 18  # to a store with no size


class Store:
    """Where a journal lives. This one is in memory. Any method may raise OSError."""

    size = 0  # of a store that is appended to; one with no size is replaced whole, and may be shared
    most_bytes = 0  # that one with no size should hold, if there is a limit
    appends_safely = False  # a cut in `write` spoils nothing that was there before
    _data = b""

    def read(self) -> bytes:
        return self._data

    def view(self, data: bytes) -> bytes | ByteArray:
        """Something that has these bytes, which were just read, and that may be kept."""
        return data

    def replace(self, data: bytes) -> None:
        self._data = data

    def write(self, at: int, data: bytes | memoryview) -> None:
        """Fill in blank bytes."""
        self._data = self._data[:at] + bytes(data)

    def spare(self) -> bytes:
        """The second copy: the log as it was compacted. It may be damaged, or empty."""
        return b""

    def spare_writer(self) -> Callable[[memoryview], None] | None:
        """What makes a compacted log the second copy before it replaces the first, where that can be done."""
        return None

    def set_aside(self, data: bytes) -> str:
        """Keep a damaged log for its owner, and say where."""
        return ""

    def claim(self, ticket: int | None) -> bool:
        """Make this game the one that we are playing, unless another program is. None lets go."""
        return True

    def lock(self) -> None:
        """Keep other programs out until `unlock`."""

    def unlock(self) -> None:
        """Let them in again."""


class Journal:
    """Use as `with journal: journal.put(...)`. What one block puts is saved together or not at all.

    What can't be saved waits in `unsaved` for the next save, and `failing` is true meanwhile.
    A compaction of flash borrows `workspace`, and leaves it as it was. With one, it also waits in `owed` for
    the next `settle`: a board's stack is too short for it to be run from the depths of a screen.
    """

    def __init__(self, store: Store, warn: Callable[[str], None], workspace: bytearray | None = None) -> None:
        self.store, self.warn, self.workspace = store, warn, workspace
        self.read_only = self.failing = self._locked = self._lacked_memory = False
        self.hurried = False  # the next save to a file is appended, and doesn't wait for the disk
        self.notices: list[str] = []  # for core.saves.notices to put into words
        self.owed: Callable[[], None] | None = None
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
        if not self.store.size and not self.read_only:
            self._load()

    def rest(self) -> None:
        """No game is being played here."""
        self.store.claim(None)
        if self.failing and not self.read_only:
            with self:  # try again
                pass
        self.refresh()

    def tidy(self) -> None:
        """Make room if little is left. Call it when a cut is least likely: as the board falls asleep."""
        size, end = self.store.size, self.log.end
        if size and (self.failing or (self.log.places and end > max(size - _LOW_ROOM, self.log.sealed_length + 256))):
            self.save(True)

    def settle(self, make_room: Callable[[], None] | None = None) -> None:
        """If memory runs out, it tries once more after `make_room`."""
        owed, self.owed, self._lacked_memory = self.owed, None, False
        if owed:
            owed()
            if self._lacked_memory and make_room:
                make_room()
                self.failing = False
                owed()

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
            elif self.unsaved and self._locked:
                self.save(False)
        finally:
            self._before, self.hurried = self.unsaved, False
            if self._locked:
                self._locked = False
                self.store.unlock()

    def save(self, compact: bool) -> None:
        if self.read_only:
            return
        store, end = self.store, self.log.end
        limit = store.size or (self.log.sealed_length + _MOST_APPENDED if self.hurried and end else 0)
        try:
            record = b"" if compact or not limit else log.record_of(self.unsaved)
            if record and end + len(record) <= limit:
                self.append(record)
                for key in self.unsaved:
                    self.log.places[key] = end
            elif store.size and self.workspace and not compact:
                self.owed = lambda: self.save(True)
                return
            else:
                load("core.saves.compaction", "compact")(self)
            self.unsaved, self.failing = {}, False
            self.refresh()
        except (OSError, RuntimeError, MemoryError) as error:
            self.fail(error)

    def append(self, record: bytes | memoryview) -> None:
        at = self.log.end
        self.log.end = self.store.size  # if the write fails, nothing more is appended
        self.store.write(at, record)
        self.log.end = at + len(record)

    def fail(self, error: Exception) -> None:
        self.failing, self._lacked_memory = True, isinstance(error, MemoryError)
        self.warn(f"can't save: {str(error) or 'no memory'}")

    def note_ended(self) -> None:
        if ENDED_KEY not in self.notices and self.get(ENDED_KEY):
            self.notices.append(ENDED_KEY)

    def _load(self) -> None:
        store = self.store
        try:
            data = store.read()
            self.log = found = Log(data)
            found.data = store.view(data)
            if found.newer:
                self.read_only = self.failing = True
                self.warn("the saves are from a newer Pocketmino, and are left as they are: nothing will be saved")
            elif found.gaps or ((store.size or not data) and log.seal_of(store.spare())[0] > found.generation):
                load("core.saves.repair", "mend")(self)
            self.note_ended()
        except OSError as error:
            self.read_only = self.failing = True  # writing would replace what we couldn't read
            self.warn(f"can't read the saves, so nothing will be saved: {error}")
