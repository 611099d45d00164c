"""Compactions whose second copy can be torn into a mixture that looks whole, record by record."""

from core.saves import compaction, log, scores
from tests.core.saves.flash import MARK, SECTOR, Flash, contents, cuts, opened, save
from tests.core.saves.stores import RANKED, filled, full_tables, result

FLUSHES = range(0, SECTOR, 512)  # where the drive may write its cache out early; 0 is not at all
NEW_SAVE = {"initials": b"NEW", "pad": b""}


def without_second_seal(values, generation):
    """A compacted log as release 2 wrote it."""
    records = b"".join(log.record_of({key: values[key]}) for key in sorted(values))
    length = log.SEAL_BYTES + len(records)
    return log.record_of({log.SEAL_KEY: generation.to_bytes(4) + length.to_bytes(4)}) + records


def sector_of(data):
    return data.ljust(SECTOR - len(MARK), b"\xff") + MARK


def with_a_new_best(earlier="current"):
    """Flash whose next save compacts. The last table has a new best, and no record has changed its length.

    The second copy is the `current` one, one of `release 2`, one that is a compaction `behind`, or `none`.
    """
    flash = full_tables()
    save(opened(flash), initials=b"OLD")
    compaction.compact(opened(flash))
    if earlier == "release 2":
        data = without_second_seal(contents(flash), 2)
        flash = Flash(data=data, spare=sector_of(data))
    elif earlier == "behind":
        compaction.compact(opened(flash, has_spare=False))
    elif earlier == "none":
        flash = Flash(data=flash.data)
    journal = opened(flash)
    with journal:
        assert scores.record(journal, result(*max(RANKED), 1 if "sprint" in max(RANKED) else 9_999_999)) == 1
    return filled(flash, 5)


def sweep(flash, tears, orders, recovery_every=0):
    """Cuts a compaction at each step, and some of the recoveries too. Returns the number of cuts."""
    old = contents(flash)
    new = {key: value for key, value in (old | NEW_SAVE).items() if value}
    made = 0
    for number, cut in enumerate(cuts(flash, lambda flash: save(opened(flash), **NEW_SAVE), tears, orders)):
        state = contents(cut)
        assert state in (old, new) and not opened(cut.copy()).notices, number
        made += 1
        if recovery_every and number % recovery_every == 0:
            for again in cuts(cut, opened, tears, orders):
                assert contents(again) == state, number
                made += 1
    assert state == new
    return made
