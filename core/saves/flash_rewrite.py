"""Puts a compacted log in flash. That erases the old log, so the second copy is written first."""

from __future__ import annotations

from core.saves.compaction import MARK_BYTES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from core.saves.compaction import CompactedLog
    from core.saves.journal import Journal
    from core.saves.log import Log

_PIECE = 63  # with the zero that follows them, this many bytes fit the gaps of a fragmented heap


def rewrite_flash(journal: Journal, log: CompactedLog, write_backup: Callable[[memoryview], None] | None) -> None:
    """Write the second copy, then erase and write the store. Only a checkpoint gives up without the second copy."""
    store = journal.store
    if log.length() > store.size - MARK_BYTES:
        raise OSError("the store is full")
    # One write has to cover the whole store. The heap may have no block so large, so we borrow one,
    # and hold what was in it in small pieces.
    image = memoryview(journal.workspace or b"")[: store.size]
    if len(image) < store.size:
        image = memoryview(bytearray(store.size))
    borrowed = [bytes(image[at : at + _PIECE]) for at in range(0, store.size, _PIECE)]
    try:
        blank = b"\xff" * 256
        for at in range(0, store.size, len(blank)):
            image[at : at + len(blank)] = blank
        new = log.write_into(image)
        journal.log.end = store.size  # the second copy would lack whatever was appended to the old log from now on
        try:
            if not write_backup:
                raise OSError("there is no second copy")
            write_backup(image)
        except OSError:
            if journal.hurried:
                raise
        _replace_log(journal, new, image)
    finally:
        for index in range(len(borrowed)):
            image[index * _PIECE : (index + 1) * _PIECE] = borrowed[index]


def _replace_log(journal: Journal, new: Log, image: memoryview) -> None:
    try:
        journal.store.write(0, image)
        new.data = journal.log.data
        journal.log, journal.unsaved = new, {}
    except BaseException:
        # Flash may hold either log, or neither. The values stay in memory until a compaction gets through.
        new.data = image
        journal.unsaved = {key: new.get(key) for key in new.places}
        journal.log.places, journal.log.generation = {}, new.generation
        journal.log.end = journal.store.size
        raise
