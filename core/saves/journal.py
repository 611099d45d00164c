"""Named values in an append-only log of checksummed records. docs/formats.md has the layout."""

from __future__ import annotations

from binascii import crc32

from core.packing import Reader, pack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

VERSION = 1
_MAGIC = b"Pm"
_HEAD = 6  # magic, version, and three bytes of length
_LOW_ROOM = 1024  # more than any one save


class Store:
    """Where a journal lives. This one is in memory. Any method may raise OSError."""

    size = 0  # of a store that is appended to; one with no size is replaced whole, and may be shared
    _data = b""

    def read(self) -> bytes:
        return self._data

    def replace(self, data: bytes) -> None:
        self._data = data

    def write(self, at: int, data: bytes) -> None:
        """Fill in blank bytes."""
        self._data = self._data[:at] + data

    def lock(self) -> None:
        """Keep other programs out until `unlock`."""

    def unlock(self) -> None:
        """Let them in again."""


class Journal:
    """Use as `with journal: journal.put(...)`. What one block puts is saved together or not at all."""

    def __init__(self, store: Store, warn: Callable[[str], None]) -> None:
        self._store, self._warn = store, warn
        self._values: dict[str, bytes] = {}
        self._unsaved: dict[str, bytes] = {}
        self._end = 0
        self.read_only = False
        self._load()

    def get(self, key: str) -> bytes:
        return self._values.get(key, b"")

    def put(self, key: str, value: bytes) -> None:
        """An empty value removes the key."""
        if value != self.get(key):
            self._values[key] = self._unsaved[key] = value

    def refresh(self) -> None:
        """Take in what other programs have saved."""
        if not self._store.size and not self.read_only:
            self._load()
            self._values.update(self._unsaved)

    def tidy(self) -> None:
        """Make room if little is left. A power cut in this loses saves, so call it only at rest."""
        room = self._store.size - self._end
        if self._store.size and room < _LOW_ROOM and self._values and not self.read_only:
            data = self._compacted()
            if len(data) + _LOW_ROOM // 2 < self._end:
                self._attempt(lambda: self._replace(data))

    def __enter__(self) -> None:
        self._attempt(self._store.lock)
        self.refresh()

    def __exit__(self, *_: object) -> None:
        if self._unsaved and not self.read_only:
            self._attempt(self._save)
        self._store.unlock()

    def _attempt(self, action: Callable[[], None]) -> None:
        try:
            action()
        except OSError as error:
            self._warn(f"can't save: {error}")

    def _save(self) -> None:
        record = _record(self._unsaved)
        if self._end + len(record) <= self._store.size:
            self._store.write(self._end, record)
            self._end += len(record)
        else:
            self._replace(self._compacted())
        self._unsaved = {}

    def _replace(self, data: bytes) -> None:
        if 0 < self._store.size < len(data):
            raise OSError("the store is full")
        self._store.replace(data)
        self._end = len(data)

    def _compacted(self) -> bytes:
        """A record for each value, so that damage to one spares the others."""
        return b"".join([_record({key: self._values[key]}) for key in sorted(self._values) if self._values[key]])

    def _load(self) -> None:
        try:
            data = self._store.read()
        except OSError as error:
            self.read_only = True  # writing would replace what we couldn't read
            self._warn(f"can't read the saves, so nothing will be saved: {error}")
            return
        self._values = {}
        self._end = len(data.rstrip(b"\xff"))  # a torn record's bytes aren't blank either
        at = data.find(_MAGIC)
        while at >= 0:
            end = at + _HEAD + int.from_bytes(data[at + 3 : at + _HEAD], "little")
            if end + 4 <= len(data) and crc32(data[at:end]) == int.from_bytes(data[end : end + 4], "little"):
                self._take(data[at + 2], data[at + _HEAD : end])
                self._end = max(self._end, end + 4)
                at = end + 3
            at = data.find(_MAGIC, at + 1)

    def _take(self, version: int, body: bytes) -> None:
        if version <= VERSION:
            reader = Reader(body)
            try:
                while reader.has_more():
                    key = reader.text()
                    self._values[key] = reader.blob()
            except ValueError:
                pass  # another program's bytes, with our mark and checksum
        elif not self.read_only:
            self.read_only = True
            self._warn("the saves are from a newer Pocketmino, and are left as they are: nothing will be saved")


def _record(values: dict[str, bytes]) -> bytes:
    body = b"".join([pack((key, values[key])) for key in sorted(values)])
    record = _MAGIC + bytes((VERSION,)) + len(body).to_bytes(3, "little") + body
    return record + crc32(record).to_bytes(4, "little")
