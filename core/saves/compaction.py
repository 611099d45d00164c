"""Rewrites the log with only the last value of each key. On flash that erases it, so the second copy goes first."""

from __future__ import annotations

from core.loader import load
from core.packing import Reader, pack
from core.saves.log import CHECK_BYTES, HEAD_BYTES, SEAL_BYTES, SEAL_KEY, VERSION, Log, pairs, record_at, record_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from core.saves.journal import Journal

RESERVE = 768  # of the log is kept clear for appending, or every save would erase it
_RESERVE_IN_PLAY = 256
MARK_BYTES = 8  # stay blank at the end, where the second copy says whose it is
_PIECE = 256
_CRUMB = 63  # bytes that fit the gaps of a crowded heap, with the zero that follows them


class Draft:
    """A log that is yet to be written: a record for each value, so that damage to one spares the others."""

    def __init__(self, values: dict[str, bytes]) -> None:
        self.records: dict[str, bytes | bytearray] = {}
        for key in values:
            self.put(key, values[key])

    def get(self, key: str) -> bytes:
        return pairs(self.records[key])[key] if key in self.records else b""

    def put(self, key: str, value: bytes) -> None:
        if value:
            self.records[key] = record_of({key: value})
        else:
            self.records.pop(key, None)

    def keys(self, prefix: str) -> list[str]:
        return sorted([key for key in self.records if key.startswith(prefix)])

    def values(self) -> dict[str, bytes]:
        return {key: self.get(key) for key in self.records}

    def length(self) -> int:
        return SEAL_BYTES + sum(map(len, self.records.values()))

    def parts(self, generation: int) -> list[tuple[str, bytes | bytearray]]:
        """The seal, and then each record, with its key."""
        seal = record_of({SEAL_KEY: generation.to_bytes(4, "big") + self.length().to_bytes(4, "big")})
        return [(SEAL_KEY, seal)] + sorted(self.records.items())

    def to_bytes(self, generation: int) -> bytes:
        return b"".join([record for _, record in self.parts(generation)])


def draft_of(journal: Journal) -> Draft:
    draft, log = Draft(journal.unsaved), journal.log
    for key, at in log.places.items():
        if key in journal.unsaved:
            continue
        record = record_at(log.data, at)
        if record and (at < log.sealed_length or _holds_only(record, key)):
            draft.records[key] = record  # as it is: taking it apart would litter the heap, and a collection is slow
        else:
            draft.put(key, pairs(record).get(key, b""))
    return draft


def _holds_only(record: bytes | bytearray, key: str) -> bool:
    """Whether its first value isn't empty, and fills it."""
    reader = Reader(record, HEAD_BYTES)  # type: ignore[arg-type]  # a copy as bytes is the litter to avoid
    reader.blob()
    size = reader.number()
    return record[2] == VERSION and size > 0 and HEAD_BYTES + len(pack((key, size))) + size + CHECK_BYTES == len(record)


def is_crowded(journal: Journal) -> bool:
    return 0 < journal.store.size < draft_of(journal).length() + RESERVE


def compact(journal: Journal, in_play: bool = False) -> None:
    """`in_play`, it raises OSError rather than do without the second copy, and spares itself slow work if it can."""
    size, draft = journal.store.size or journal.store.most_bytes, draft_of(journal)
    if 0 < size < draft.length() + (_RESERVE_IN_PLAY if in_play else RESERVE):
        load("core.saves.room", "make_room")(draft, size - RESERVE, size - MARK_BYTES)
    rewrite(journal, draft, journal.log.generation + 1, journal.store.spare_writer(), in_play)
    journal.note_ended()


def rewrite(
    journal: Journal,
    draft: Draft,
    generation: int,
    write_spare: Callable[[memoryview], None] | None = None,
    only_with_spare: bool = False,
) -> None:
    store = journal.store
    if not store.size:
        data = draft.to_bytes(generation)
        store.replace(data)
        journal.log = Log(data)
        return
    if draft.length() > store.size - MARK_BYTES:
        raise OSError("the store is full")
    # One write has to cover the whole store. The heap may have no block so large, so we borrow one,
    # and hold what was in it in small pieces.
    image = memoryview(journal.workspace or b"")[: store.size]
    if len(image) < store.size:
        image = memoryview(bytearray(store.size))
    borrowed = [bytes(image[at : at + _CRUMB]) for at in range(0, store.size, _CRUMB)]
    try:
        log = _lay_out(image, draft, generation)
        log.data = journal.log.data
        journal.log.end = store.size  # what was appended to the old log from now on would be lost to the second copy
        try:
            if not write_spare:
                raise OSError("there is no second copy")
            write_spare(image)
        except OSError:
            if only_with_spare:
                raise
        try:
            store.write(0, image)
            journal.log, journal.unsaved = log, {}
        except BaseException:  # either log may be there, or neither: go by memory until a compaction gets through
            log.places, log.end = {}, store.size
            journal.log, journal.unsaved = log, draft.values()
            raise
    finally:
        for index in range(len(borrowed)):
            image[index * _CRUMB : (index + 1) * _CRUMB] = borrowed[index]


def _lay_out(image: memoryview, draft: Draft, generation: int) -> Log:
    blank = b"\xff" * _PIECE
    for at in range(0, len(image), _PIECE):
        image[at : at + _PIECE] = blank
    log, at = Log(), 0
    for key, record in draft.parts(generation):
        image[at : at + len(record)] = record
        if at:
            log.places[key] = at
        at += len(record)
    log.generation, log.sealed_length, log.end = generation, at, at
    return log
