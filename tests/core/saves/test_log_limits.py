"""The journal at its exact limits, and with stores that refuse, or that have been damaged in one place."""

import os
from pathlib import Path

import pytest

from core.saves import compaction, log, shared_file
from core.saves.compaction import MARK_BYTES, RESERVE, SEALS_BYTES, CompactedLog
from core.saves.journal import Journal, Store
from core.saves.log import Log, record_of
from firmware.parts import file_store
from firmware.parts.cached_nvm import CachedNvmStore
from firmware.parts.file_store import FileStore, write_atomically
from tests.core.saves.flash import SECTOR, Flash, contents, opened, save, saved
from tests.core.saves.stores import filled, keep_a_game, player_on
from tests.core.saves.torn_copies import sector_of, without_second_seal


def refuse(*_):
    raise OSError("refused")


def padded_to(length, values=None):
    """These values, with one more that makes their compacted log just so long."""
    values = (values or {}) | {"pad": bytes(200)}
    return values | {"pad": bytes(200 + length - CompactedLog(values).length())}


@pytest.mark.parametrize(("spare", "erases"), [(0, 0), (-1, 1)])
def test_a_save_may_take_the_logs_last_byte(spare, erases):
    flash = filled(Flash(), len(record_of({"a": b"1"})) + spare)
    save(opened(flash), a=b"1")
    assert flash.erases == erases and contents(flash)["a"] == b"1"


@pytest.mark.parametrize(("extra", "is_saved"), [(0, True), (1, False)])
def test_a_compacted_log_leaves_room_for_the_boards_mark(extra, is_saved):
    flash, values = Flash(), padded_to(SECTOR - MARK_BYTES + extra)
    journal = opened(flash)
    journal.unsaved = dict(values)
    journal.compact()
    assert (contents(flash) == values) == is_saved != journal.failing


@pytest.mark.parametrize(("extra", "is_crowded"), [(0, False), (1, True)])
def test_a_game_is_ended_only_once_the_reserve_is_touched_and_the_player_hears_of_it(extra, is_crowded):
    player = player_on(Flash())
    keep_a_game(player, pieces=1)
    keep_a_game(player, "zen", pieces=1)
    journal = player.app.journal
    journal.unsaved = padded_to(SECTOR - RESERVE + extra, journal.values())
    assert compaction.is_crowded(journal) == is_crowded
    journal.compact()
    assert len(journal.keys("game")) == 2 - is_crowded and bool(journal.notices) == is_crowded


def test_a_compaction_copies_an_appended_record_of_one_value_without_taking_it_apart(monkeypatch):
    journal = opened(Flash())
    for values in ({"a": b"1"}, {"b": bytes(200)}):
        save(journal, **values)
    monkeypatch.setattr(Log, "get", None)
    assert compaction.compacted(journal).values() == {"a": b"1", "b": bytes(200)}


def test_a_compaction_drops_a_removed_key_a_damaged_record_and_the_old_format(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(log, "VERSION", 1)
        flash = Flash(data=record_of({"old": b"1"}))
    journal = opened(flash)
    for values in ({"gone": b"1"}, {"gone": b""}, {"damaged": b"1"}):
        save(journal, **values)
    flash.data[journal.log.end - 1] ^= 1
    assert compaction.compacted(journal).to_bytes() == CompactedLog({"old": b"1"}).to_bytes()


def test_after_a_failed_rewrite_the_values_are_those_of_the_new_log(monkeypatch):
    journal = opened(Flash())
    save(journal, a=b"1")
    journal.unsaved = {"b": b"2"}
    monkeypatch.setattr(Flash, "__setitem__", refuse)
    journal.compact()
    assert journal.failing and journal.unsaved == {"a": b"1", "b": b"2"}


def test_a_seal_counts_in_four_bytes():
    assert Log(CompactedLog({}, 1 << 24).to_bytes()).generation == 1 << 24


def test_nothing_is_written_without_the_lock_even_if_it_was_held_before(monkeypatch):
    store = Store()
    journal = Journal(store, print)
    save(journal, a=b"1")
    monkeypatch.setattr(store, "lock", refuse)
    save(journal, a=b"2")
    assert journal.failing and Journal(store, print).get("a") == b"1"


def test_the_title_shows_what_another_program_has_saved():
    store = Store()
    journal = Journal(store, print)
    save(Journal(store, print), a=b"1")
    journal.rest()
    assert journal.get("a") == b"1"


def test_the_save_after_a_checkpoints_compaction_is_not_hurried():
    journal = opened(Flash())
    journal.needs_compaction = journal.hurried = True
    journal.settle()
    assert not journal.hurried


def test_a_store_in_memory_is_written_and_mended_as_a_file_is():
    store = Store()
    save(Journal(store, print), a=b"1")
    generation, locks = Log(store.read()).generation, []
    store.write(len(store.read()), record_of({"totals": b"2"})[:-1])
    store.lock = lambda: locks.append(store.read())
    journal = Journal(store, print)
    assert journal.notices == ["damaged", "damaged totals"] and saved(journal) == {"a": b"1"}
    assert Log(locks[0]).gaps and not journal.log.gaps and journal.log.generation > generation


def test_a_file_that_another_program_has_just_mended_is_left_alone():
    journal = Journal(Store(), print)
    save(journal, a=b"1")
    shared_file.repair(journal, journal.store.read)
    assert not journal.notices


def test_a_torn_checkpoint_brings_back_nothing_from_an_older_copy_of_the_file(tmp_path):
    (tmp_path / "saves").write_bytes(CompactedLog({"a": b"1"}, 2).to_bytes() + b"Pm\x02")
    (tmp_path / "saves.copy").write_bytes(CompactedLog({"a": b"1", "erased": b"1"}).to_bytes())
    assert saved(Journal(FileStore(tmp_path / "saves"), print)) == {"a": b"1"}


def test_new_damage_is_told_though_earlier_damage_has_been():
    flash = Flash(data=record_of({"a": b"1"}) + record_of({"totals": b"1"})[:-1])
    journal = opened(flash)
    assert journal.notices == ["damaged", "damaged totals"]
    save(journal)
    assert not opened(flash).notices
    save(journal := opened(flash), options=b"1")
    flash.data[journal.log.end - 1] ^= 1
    assert opened(flash).notices == ["damaged", "damaged options"]


def test_another_programs_bytes_do_not_hide_a_torn_save_after_them():
    flash = Flash(data=b"theirs" + record_of({"a": b"1"}) + record_of({"totals": b"1"})[:-1])
    assert opened(flash).notices == ["damaged", "damaged totals"]


@pytest.mark.parametrize(("length", "unnamed"), [(30, []), (31, ["damaged "])])
def test_a_gap_of_more_than_twice_its_first_record_has_held_others(length, unnamed):
    flash = Flash(data=record_of({"a": b"1"}) + record_of({"totals": b"1"})[:-1].ljust(length, b"\0"))
    assert opened(flash).notices == ["damaged", *unnamed, "damaged totals"]


def test_a_damaged_seal_is_no_lost_value():
    flash = Flash(data=CompactedLog({"totals": b"1"}, 5).to_bytes(), spare=sector_of(CompactedLog({}).to_bytes()))
    flash.data[SEALS_BYTES - 1] ^= 1
    assert opened(flash).notices == ["damaged"]


def test_a_value_is_lost_if_the_second_copy_is_from_an_earlier_compaction():
    older = CompactedLog({"a": bytes(99)}).to_bytes()
    flash = Flash(data=CompactedLog({"totals": b"1"}, 5).to_bytes(), spare=sector_of(older))
    flash.data[SEALS_BYTES + 15] ^= 1
    assert opened(flash).notices == ["damaged", "damaged totals"]


def test_a_copy_of_release_2_is_not_used_where_it_would_bring_back_a_replaced_value():
    old = {"a": b"old"}
    nvm = without_second_seal(old, 1) + record_of({"a": b"new"}) + b"Pm\x02\x30"
    assert contents(Flash(data=nvm, spare=sector_of(without_second_seal(old, 2)))) == {"a": b"new"}


@pytest.mark.parametrize(("extra", "is_saved"), [(0, True), (1, False)])
def test_a_repair_that_outgrows_the_store_keeps_its_values_in_memory(extra, is_saved):
    first = {"a": b"1"}
    values, compacted = padded_to(SECTOR + extra, first | dict.fromkeys("bcd", b"2")), CompactedLog(first).to_bytes()
    appended = record_of({key: values[key] for key in values if key not in first})
    flash = Flash(data=compacted + appended, spare=sector_of(compacted))
    flash.data[len(compacted) - 1] ^= 1
    journal = opened(flash)
    assert saved(journal) == values and journal.failing != is_saved


def test_off_rp2_a_write_reaches_both_nvm_and_its_copy_in_ram():
    store = CachedNvmStore(flash := Flash("esp32"))
    view = store.view(store.read())
    store.write(5, b"ab")
    assert view == flash.data[:SECTOR] and view[5:7] == b"ab"


def test_an_atomic_write_is_on_the_disk_before_it_takes_the_files_place_and_keeps_its_mode(tmp_path, monkeypatch):
    path, synced = tmp_path / "saves", []
    path.write_bytes(b"old")
    path.chmod(0o640)
    mode = path.stat().st_mode
    monkeypatch.setattr(os, "fsync", lambda file: synced.append((os.fstat(file).st_size, path.read_bytes())))
    write_atomically(path, b"newer")
    assert synced == [(5, b"old")] and path.stat().st_mode == mode
    monkeypatch.setattr(os, "fsync", refuse)
    with pytest.raises(OSError):
        write_atomically(path, b"lost")
    assert list(tmp_path.iterdir()) == [path] and path.read_bytes() == b"newer"


def test_a_file_may_be_as_large_as_its_limit_and_no_larger(tmp_path, monkeypatch):
    monkeypatch.setattr(file_store, "MAX_BYTES", 10)
    store = FileStore(tmp_path / "saves")
    store.replace(bytes(10))
    assert store.read() == bytes(10)
    with pytest.raises(OSError, match="would be larger"):
        store.replace(bytes(11))
    store.path.write_bytes(bytes(11))
    with pytest.raises(OSError, match="is larger"):
        store.read()


def test_half_a_checkpoint_on_a_full_disk_is_taken_back(tmp_path, monkeypatch):
    store, real_open = FileStore(tmp_path / "saves"), Path.open
    store.replace(b"old")

    def with_room_for_two(path, *arguments, **keys):
        file = real_open(path, *arguments, **keys)
        file.write = lambda data: os.write(file.fileno(), data[:2])
        return file

    monkeypatch.setattr(Path, "open", with_room_for_two)
    with pytest.raises(OSError, match="the disk is full"):
        store.write(3, b"more")
    assert store.read() == b"old"
