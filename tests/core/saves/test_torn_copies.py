"""No torn second copy passes as whole. The benchmark's `model_cuts` tries more ways to tear one."""

import pytest

from core.saves import compaction, log
from core.saves.compaction import CompactedLog
from core.saves.journal import Journal
from core.saves.log import Log
from core.saves.repair import newest_backup
from tests.core.saves.flash import Flash, contents, cuts, opened, save, saved, store_on
from tests.core.saves.torn_copies import FLUSHES, sector_of, sweep, with_a_new_best, without_second_seal

OLD, NEW = {"a": b"old", "b": b"old"}, {"a": b"new", "b": b"new"}


@pytest.mark.parametrize("flush_at", FLUSHES[1:])
def test_a_cut_loses_nothing_wherever_the_drive_writes_the_second_copy_in_two_parts(flush_at):
    flash = with_a_new_best()
    flash.flush_at = flush_at
    assert sweep(flash, ["none"], [False]) == 3 * 17 + 1


@pytest.mark.parametrize("earlier", ["release 2", "behind", "none"])
def test_a_cut_loses_nothing_whatever_the_second_copy_held_before(earlier):
    flash = with_a_new_best(earlier)
    flash.flush_at = 1536
    assert sweep(flash, ["none"], [False]) == 3 * 17 + 1


def test_no_mixture_of_two_compactions_is_whole():
    old, new = CompactedLog(OLD, 1).to_bytes(), CompactedLog(NEW, 2).to_bytes()
    mixtures = {first[:at] + rest[at:] for at in range(len(new)) for first, rest in ((new, old), (old, new))}
    assert len([data for data in mixtures if not Log(data).gaps]) >= 8  # each of their records is whole
    assert {data for data in mixtures if newest_backup([data]).generation} == {old, new}


def test_a_torn_copy_does_not_hide_a_whole_one_elsewhere_in_the_file():
    copies = [CompactedLog(values, number).to_bytes() for values, number in ((OLD, 255), (NEW, 256), (OLD, 257))]
    assert newest_backup([copies[0], copies[2][:-1], copies[1]]).get("a") == b"new"


def mixed_by_release_2():
    """Its nvm has both new values, and its second copy only the first."""
    flash = Flash(data=without_second_seal(OLD, 1))
    save(opened(flash), **NEW)
    flash.spare[:] = sector_of(without_second_seal(NEW | {"b": OLD["b"]}, 2))
    return flash


@pytest.mark.parametrize("torn_append", [b"", b"Pm\x02\x30"])
def test_a_mixture_that_release_2_left_is_not_restored_over_nvm(torn_append):
    flash = mixed_by_release_2()
    end = Log(bytes(flash.data)).end
    flash.data[end : end + len(torn_append)] = torn_append
    flash.writes = 0
    journal = opened(flash)
    assert saved(journal) == NEW and not flash.writes and bool(journal.notices) == bool(torn_append)


def test_the_next_save_replaces_a_doubtful_copy_and_can_be_cut_anywhere():
    flash = mixed_by_release_2()
    found = [contents(cut) for cut in cuts(flash, lambda flash: save(opened(flash), c=b"next"), ["end"], [False])]
    assert all(state in (NEW, NEW | {"c": b"next"}) for state in found) and len(found[-1]) == 3
    save(opened(flash), c=b"next")
    assert newest_backup([bytes(flash.spare[:-8])]).generation == 3


def test_a_compaction_that_release_2_began_is_finished_whatever_is_left_of_nvm():
    latest = NEW | {"c": bytes(4000)}  # it fits only without a second seal
    copy = without_second_seal(latest, 2)
    start = Flash(data=mixed_by_release_2().data, spare=sector_of(copy))

    def erase_and_write(flash):
        store_on(flash).replace(copy)

    for cut in cuts(start, erase_and_write, ["start", "bits"], [True]):
        assert contents(cut) == latest and not opened(cut).notices
    for kept in (30, 60):  # an erase that spared the start of nvm
        assert contents(Flash(data=start.data[:kept], spare=start.spare)) == latest


def test_the_second_seal_is_no_value_so_an_older_release_drops_it():
    data = CompactedLog(OLD).to_bytes()
    assert list(log.pairs(log.record_at(data, log.SEAL_BYTES))) == ["seal"] and set(Log(data).places) == set(OLD)


def test_a_recovery_that_cant_write_keeps_the_values_for_the_next_save(monkeypatch):
    def refuse(*_):
        raise RuntimeError("Unable to write to nvm.")

    flash = Flash(spare=sector_of(CompactedLog(OLD, 7).to_bytes()))
    with monkeypatch.context() as patch:
        patch.setattr(Flash, "__setitem__", refuse)
        journal = opened(flash)
    assert journal.failing and saved(journal) == OLD
    save(journal, c=b"next")
    assert contents(flash) == saved(journal) == OLD | {"c": b"next"} and opened(flash).log.generation == 8


def test_once_the_second_copy_is_written_nothing_is_appended_to_the_log_that_it_replaces():
    def write_then_stop(image):
        Flash.write_spare(flash, image)
        raise MemoryError

    journal = opened(flash := Flash())
    save(journal, a=b"1")
    flash.write_spare = write_then_stop
    journal.compact()
    del flash.write_spare
    save(journal, b=b"2")
    assert contents(flash) == {"a": b"1", "b": b"2"}


@pytest.mark.parametrize(("failures", "is_saved"), [(1, True), (2, False)])
def test_a_compaction_that_runs_out_of_memory_warns_only_if_its_second_try_does_too(failures, is_saved, monkeypatch):
    def compact(journal):
        tries.append(journal)
        if len(tries) <= failures:
            raise MemoryError
        real(journal)

    tries, warnings, real = [], [], compaction.compact
    journal = Journal(store_on(flash := Flash()), warnings.append, bytearray(4096))
    monkeypatch.setattr(compaction, "compact", compact)
    journal.log.end = journal.store.size
    save(journal, a=b"1")
    journal.settle(lambda: None)
    assert (contents(flash) == {"a": b"1"}, not warnings, not journal.failing) == (is_saved,) * 3


def test_a_record_that_is_damaged_while_the_game_runs_does_not_spoil_the_next_compaction():
    journal = opened(flash := Flash())
    save(journal, **OLD)
    compaction.compact(journal)
    flash.data[journal.log.places["a"] + 9] ^= 1
    compaction.compact(journal)
    assert contents(Flash(spare=flash.spare)) == contents(flash) == {"b": b"old"} and not opened(flash).notices


@pytest.mark.parametrize("chip", ["esp32", "nrf52840"])
def test_off_rp2_nvm_is_read_once_and_then_from_a_copy_in_ram(chip, monkeypatch):
    flash = Flash(chip)
    journal = Journal(store_on(flash), print)
    with monkeypatch.context() as patch:
        patch.setattr(Flash, "__getitem__", None)
        for size in (3000, 5, 2000):
            save(journal, a=bytes(size), b=b"2")
            assert saved(journal) == {"a": bytes(size), "b": b"2"}
    assert contents(flash) == saved(journal)


def test_a_copy_of_release_2_that_brings_back_no_old_value_is_used_where_nvm_is_damaged():
    flash = Flash(
        data=without_second_seal(OLD, 1) + b"Pm\x02\x30", spare=sector_of(without_second_seal(OLD | {"a": b"new"}, 2))
    )
    assert contents(flash) == OLD | {"a": b"new"}
