"""Makes the log afresh, with only the last value of each key. The store then writes it in place of the old one."""

from __future__ import annotations

from binascii import crc32

from core.packing import Reader, pack
from core.saves.log import (
    CHECK_BYTES,
    HEAD_BYTES,
    SEAL_BYTES,
    SEAL_KEY,
    VERSION,
    Log,
    pairs,
    record_at,
    record_of,
    size_at,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.saves.journal import Journal

RESERVE = 768  # bytes of the log are kept clear for appending, or else every save would erase it
_RESERVE_IN_PLAY = 256  # eviction is slow, so a checkpoint makes do with less
MARK_BYTES = 8  # stay blank at the end, where the second copy has the id of its board
SEALS_BYTES = SEAL_BYTES + 20  # the seal, and the second seal that holds the checksum of the whole compaction


class CompactedLog:
    """A log that is yet to be written. Each value gets a record of its own, so that damage to one spares the others.

    It has the values of `old`, changed by `values`. A record of `old` that can be used as it is stays there until it
    is written out: a board may have no room for a copy of them all.
    """

    def __init__(self, values: dict[str, bytes], generation: int = 1, old: Log | None = None) -> None:
        self.generation, self._old = generation, old or Log()
        self._records: dict[str, bytes | int] = {}  # a record, or where in the old log it is
        self._length = 0  # until it has been worked out
        for key, at in self._old.places.items():
            if key in values:
                continue
            if at < self._old.sealed_length or _holds_only(record_at(self._old.data, at), key):
                self._records[key] = at
            else:
                self.put(key, self._old.get(key))
        for key in values:
            self.put(key, values[key])

    def get(self, key: str) -> bytes:
        return pairs(self._record(key)).get(key, b"") if key in self._records else b""

    def put(self, key: str, value: bytes) -> None:
        self._length = 0
        if value:
            self._records[key] = record_of({key: value})
        else:
            self._records.pop(key, None)

    def keys(self, prefix: str = "") -> list[str]:
        return sorted([key for key in self._records if key.startswith(prefix)])

    def values(self) -> dict[str, bytes]:
        return {key: self.get(key) for key in self._records}

    def record_length(self, key: str) -> int:
        record = self._records[key]
        return size_at(self._old.data, record) if isinstance(record, int) else len(record)

    def length(self) -> int:
        self._length = self._length or SEALS_BYTES + sum(map(self.record_length, self._records))
        return self._length

    def write_into(self, image: memoryview) -> Log:
        """Fill the start of `image`. The log that is returned reads its values from there."""
        log, at = Log(), SEALS_BYTES
        for key in self.keys():
            record = self._record(key)
            if record:  # it isn't, if it has been damaged since the old log was read
                image[at : at + len(record)] = record
                log.places[key] = at
                at += len(record)
        log.data, log.generation, log.sealed_length, log.end = image, self.generation, at, at
        image[:SEAL_BYTES] = record_of({SEAL_KEY: self.generation.to_bytes(4, "big") + at.to_bytes(4, "big")})
        image[SEAL_BYTES:SEALS_BYTES] = second_seal(log)
        return log

    def to_bytes(self) -> bytes:
        image = memoryview(bytearray(self.length()))
        return bytes(image[: self.write_into(image).end])

    def _record(self, key: str) -> bytes | bytearray | memoryview:
        record = self._records[key]
        return record_at(self._old.data, record) if isinstance(record, int) else record


def second_seal(log: Log) -> bytes:
    """The record that ties a compaction's records together, so that parts of two can't pass as one.

    It has a CRC of the records' own CRCs. A CRC of all their bytes would not do: once it has run over a record and
    that record's CRC, it is the same for every record of that length.
    """
    checksum, data = 0, log.data
    # Each record's CRC comes just before the next record. The first of these ends is the second seal's own.
    ends = sorted(list(log.places.values()) + [log.end])
    for end in [SEAL_BYTES] + ends[1:]:
        checksum = crc32(data[end - CHECK_BYTES : end], checksum)
    return record_of({SEAL_KEY: checksum.to_bytes(CHECK_BYTES, "little")})


def _holds_only(record: bytes | bytearray | memoryview, key: str) -> bool:
    """Whether a record can be used as it is, which saves the garbage of taking it apart."""
    if not record or record[2] != VERSION:
        return False
    reader = Reader(record, HEAD_BYTES)  # type: ignore[arg-type]  # a copy as bytes would be garbage too
    reader.blob()
    size = reader.number()
    return size > 0 and HEAD_BYTES + len(pack((key, size))) + size + CHECK_BYTES == len(record)


def compacted(journal: Journal) -> CompactedLog:
    return CompactedLog(journal.unsaved, journal.log.generation + 1, journal.log)


def is_crowded(journal: Journal) -> bool:
    """Whether the next compaction will have to end a kept game to make room."""
    return journal.store.size < compacted(journal).length() + RESERVE


def compact(journal: Journal) -> None:
    capacity, log = journal.store.size, compacted(journal)
    if 0 < capacity < log.length() + (_RESERVE_IN_PLAY if journal.hurried else RESERVE):
        from core.saves.eviction import evict

        evict(log, capacity - RESERVE, capacity - MARK_BYTES)
    journal.store.rewrite(journal, log)
    journal.unsaved = {}
    journal.note_ended()
