"""Rewrites the log with only the last value of each key. On flash that erases it, so the second copy goes first."""

from __future__ import annotations

from core.loader import load
from core.saves.log import SEAL_BYTES, SEAL_KEY, Log, record_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from core.saves.journal import Journal

RESERVE = 768  # of the log is kept clear for appending, or every save would erase it
MARK_BYTES = 8  # stay blank at the end, where the second copy says whose it is
_RECORD_BYTES = 13  # at most, besides its key and value
_PIECE = 256


class Compactor:
    """Loads all that it will need when it is made, so that `run` is short enough for the middle of a game.

    `growth` is how many bytes the values may gain meanwhile.
    """

    def __init__(self, journal: Journal, growth: int = 0) -> None:
        self._journal = journal
        self.write_spare = journal.store.spare_writer()
        self._make_room = None
        if journal.store.size and length_of(journal.values()) + growth > journal.store.size - RESERVE:
            self._make_room = load("core.saves.room", "make_room")

    def run(self, only_with_spare: bool) -> None:
        """Raises OSError if `only_with_spare`, and the second copy can't be written."""
        journal = self._journal
        size, values = journal.store.size, journal.values()
        if self._make_room:
            self._make_room(values, size - RESERVE, size - MARK_BYTES, length_of)
        rewrite(journal, values, journal.log.generation + 1, self.write_spare, only_with_spare)
        journal.note_ended()


def length_of(values: dict[str, bytes]) -> int:
    return SEAL_BYTES + sum([len(key) + len(values[key]) + _RECORD_BYTES for key in values if values[key]])


def image_of(values: dict[str, bytes], generation: int) -> bytes:
    """A record for each value, so that damage to one spares the others."""
    records = b"".join([record_of({key: values[key]}) for key in sorted(values) if values[key]])
    return _seal(generation, SEAL_BYTES + len(records)) + records


def rewrite(
    journal: Journal,
    values: dict[str, bytes],
    generation: int,
    write_spare: Callable[[memoryview], None] | None = None,
    only_with_spare: bool = False,
) -> None:
    store = journal.store
    if not store.size:
        data = image_of(values, generation)
        store.replace(data)
        journal.log = Log(data)
        return
    # One write has to cover the whole store. The heap may have no block so large, so we borrow one,
    # and hold what was in it in small pieces.
    image = memoryview(journal.workspace or b"")[: store.size]
    if len(image) < store.size:
        image = memoryview(bytearray(store.size))
    borrowed = [bytes(image[at : at + _PIECE]) for at in range(0, store.size, _PIECE)]
    try:
        log = _lay_out(image, values, generation)
        log.data = journal.log.data
        journal.log.end = store.size  # what was appended to the old log from now on would be lost to the second copy
        try:
            if write_spare:
                write_spare(image)
        except OSError:
            if only_with_spare:
                raise
        # Until the new log is whole, the values are in memory.
        erased = Log()
        erased.data, erased.generation, erased.end = log.data, generation, store.size
        journal.log, journal.unsaved = erased, values
        store.write(0, image)
        journal.log, journal.unsaved = log, {}
    finally:
        for index in range(len(borrowed)):
            image[index * _PIECE : (index + 1) * _PIECE] = borrowed[index]


def _lay_out(image: memoryview, values: dict[str, bytes], generation: int) -> Log:
    blank = b"\xff" * _PIECE
    for at in range(0, len(image), _PIECE):
        image[at : at + _PIECE] = blank
    log, at = Log(), SEAL_BYTES
    for key in sorted(values):
        if values[key]:
            record = record_of({key: values[key]})
            if at + len(record) > len(image) - MARK_BYTES:
                raise OSError("the store is full")
            image[at : at + len(record)] = record
            log.places[key] = at
            at += len(record)
    image[:SEAL_BYTES] = _seal(generation, at)
    log.generation, log.sealed_length, log.end = generation, at, at
    return log


def _seal(generation: int, length: int) -> bytes:
    return record_of({SEAL_KEY: generation.to_bytes(4, "big") + length.to_bytes(4, "big")})
