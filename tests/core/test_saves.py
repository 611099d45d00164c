"""The journal against models of each chip's flash, with the power cut in every step."""

import random
from binascii import crc32

import pytest

from core.saves import compaction, flash_rewrite, log, puzzles, scores
from core.saves.journal import Journal, Store
from tests.core.saves.flash import Flash, contents, cuts, opened, save, saved, store_on
from tests.core.saves.stores import filled, full_tables, go_on, lines_of, player_on
from tests.helpers import FORMAT_1

FORMAT_2 = FORMAT_1.with_name("format-2")
SAVES = [
    {"a": b"first", "b": b"\xff\xff\xff"},
    {"a": b"Pm\x01 looks like a record", "c": bytes(range(256))},
    {"b": b"", "c": b"last"},
]


def changed(state, values):
    return {key: value for key, value in (state | values).items() if value}


def saving(values, has_spare=True):
    return lambda flash: save(opened(flash, has_spare=has_spare), **values)


def format_1_log():
    """As the release left a full store: no seal, and no second copy."""
    values = contents(full_tables()) | {"pad": bytes(4000 - opened(full_tables()).log.end)}
    records = [b"Pm\x01" + log.record_of({key: value})[3:-4] for key, value in values.items()]
    records = [record + crc32(record).to_bytes(4, "little") for record in records]
    return Flash(data=b"".join(records))


def test_a_cut_in_an_append_leaves_the_old_save_or_the_new_and_saving_goes_on():
    flash = Flash()
    for values in SAVES:
        old, seen = contents(flash), []
        for cut in cuts(flash, saving(values)):
            seen.append(contents(cut))
            save(opened(cut), a=b"again")
            assert (contents(cut), cut.erases) == (seen[-1] | {"a": b"again"}, 0)
        assert all(state in (old, changed(old, values)) for state in seen)
        assert (seen[0], seen[-1]) == (old, changed(old, values))
        saving(values)(flash)


@pytest.mark.parametrize("make", [lambda: filled(full_tables(), 20), format_1_log], ids=["format 2", "format 1"])
def test_a_cut_in_a_compaction_loses_nothing_nor_does_a_second_in_the_recovery(make):
    flash, values = make(), {"a": bytes(150), "pad": b""}
    old = contents(flash)
    new, seen, recoveries = changed(old, values), [], 0
    assert len(old) > 18
    for number, cut in enumerate(cuts(flash, saving(values))):
        state = contents(cut)
        assert state in (old, new)
        seen.append(state)
        if number % 29 == 0:  # each pair of steps would take a minute: the benchmark's `cuts` does that
            for again in cuts(cut, opened, orders=[number % 2 == 1]):
                assert contents(again) == state
                recoveries += 1
        save(opened(cut), b=b"again")
        assert contents(cut) == state | {"b": b"again"}
    assert len(seen) == 34 * 8 + 1 and (seen[0], seen[-1]) == (old, new) and recoveries > 200


def test_a_cut_in_a_compaction_is_not_damage():
    flash = filled(full_tables(), 20)
    assert not [cut for cut in cuts(flash, saving({"a": bytes(99)}), orders=[True]) if opened(cut).notices]


def test_a_cut_after_a_cut_in_the_second_copy_loses_nothing():
    flash = filled(full_tables(), 20)
    old = contents(flash)
    spoilt = list(cuts(flash, saving({"a": bytes(99)}), ["bits"], [False]))[5]
    assert spoilt.data == flash.data and spoilt.spare != flash.spare
    for cut in cuts(spoilt, saving({"b": bytes(99)}), ["end"], [True]):
        assert contents(cut) in (old, old | {"b": bytes(99)})


def test_without_a_second_copy_a_cut_spares_every_value_that_was_written_and_says_so():
    flash = filled(full_tables(), 20)
    flash.spare[:] = bytes(4096)
    new = contents(flash) | {"a": bytes(99)}
    after = list(cuts(flash, saving({"a": bytes(99)}, has_spare=False), ["none"], [False]))[1:]
    kept = [contents(cut) for cut in after]
    assert all(state.items() <= new.items() for state in kept) and kept[-1] == new
    assert all(len(kept[pages]) < len(kept[pages + 1]) for pages in range(6))
    assert all(opened(cut).notices for cut in after[1:6])


def test_an_old_second_copy_is_better_than_none():
    flash = filled(full_tables(), 20)
    save(opened(flash, has_spare=False), a=bytes(99))
    tables = contents(full_tables())
    for cut in cuts(filled(flash, 20), saving({"b": bytes(99)}, has_spare=False), ["none"], [False]):
        assert tables.items() <= contents(cut).items()


@pytest.mark.parametrize("chip", ["nrf52840", "samd51", "esp32"])
def test_on_other_chips_a_cut_can_lose_saves_but_never_invents_one(chip):
    flash = Flash(chip)
    history = [contents(flash)]
    for values in SAVES:
        history.append(changed(history[-1], values))
        for cut in cuts(flash, saving(values), ["none", "bits"], [False]):
            assert all(value in [state.get(key) for state in history] for key, value in contents(cut).items())
        saving(values)(flash)
        assert contents(flash) == history[-1]


def test_the_log_is_compacted_as_the_board_falls_asleep_and_only_when_room_is_short():
    for room, erases in ((600, 0), (400, 1)):
        flash = filled(full_tables(), room)
        before, player = contents(flash), player_on(flash)
        player.choose("GAMES")
        assert flash.writes == 0
        player.wait(4000)
        assert (flash.erases, contents(flash)) == (erases, before)
    assert len(flash.data.rstrip(b"\xff")) < 3000


def test_a_compaction_needs_no_large_block_and_gives_back_the_one_it_borrows(monkeypatch):
    flash, workspace = filled(full_tables(), 20), bytearray(random.Random(1).randbytes(6144))
    journal, before = Journal(store_on(flash), print, workspace), bytes(workspace)
    monkeypatch.setattr(flash_rewrite, "bytearray", None, raising=False)
    monkeypatch.setattr(journal.store, "read", None)
    save(journal, a=bytes(99))
    journal.settle()
    assert (flash.erases, workspace, saved(journal)) == (1, before, contents(flash)) and not journal.unsaved


def test_a_flipped_bit_in_what_was_compacted_is_mended_from_the_second_copy():
    flash = filled(full_tables(), 500)
    before = contents(flash)
    for at in [*range(30), *range(30, opened(flash).log.sealed_length, 23)]:
        damaged = flash.copy()
        damaged.data[at] ^= 0x04
        assert opened(damaged).notices == ["damaged"], at
        assert contents(damaged) == before and not opened(damaged).notices


def test_without_a_second_copy_damage_costs_only_the_value_that_it_hits_and_is_told_once():
    flash = full_tables()
    flash.spare[:] = bytes(4096)
    before = contents(flash)
    for at in range(compaction.SEALS_BYTES, opened(flash).log.end, 17):
        damaged = flash.copy()
        damaged.data[at] ^= 0x04
        assert len(contents(damaged).items() & before.items()) == len(before) - 1
    flash.data[flash.data.find(b"best modern sprint") + 30] ^= 1
    player = player_on(flash)
    assert lines_of(player) == ["SAVES DAMAGED", "LOST:", "SPRINT"] and "modern sprint" in player.host.warnings[0]
    player.choose("OK", "OPTIONS", "GHOST", "DONE")
    assert lines_of(player_on(flash)) == ["POCKETMINO"] and not flash.erases


@pytest.mark.parametrize(
    "data", [b"\0" * 4096, random.Random(1).randbytes(4096), b"Pm" * 2048], ids=["0", "noise", "Pm"]
)
def test_foreign_storage_boots_is_left_alone_and_then_takes_saves(data):
    flash = Flash("rp2040", data)
    assert player_on(flash).labels()[0] == "PLAY MARATHON"
    assert flash.writes == 0
    save(opened(flash), a=b"ours")
    assert contents(flash) == {"a": b"ours"}


def test_a_few_bytes_of_another_programs_are_not_damage():
    flash = Flash(data=b"its high score: 12")
    save(opened(flash), a=b"ours")
    assert contents(flash) == {"a": b"ours"} and not opened(flash).notices and not flash.erases


def test_a_newer_save_is_left_as_it_is():
    flash = filled(full_tables(), 100)
    record = b"Pm\x03\x03\x00\x00new"
    flash.data[3996:4009] = record + crc32(record).to_bytes(4, "little")
    player = player_on(flash)
    assert "NOT SAVING" in lines_of(player)
    player.start()
    player.top_out()
    player.wait(4000)
    assert flash.writes == 0 and "newer" in player.host.warnings[0]


def test_nothing_is_written_when_nothing_changed():
    flash = Flash()
    player = player_on(flash)
    player.choose("OPTIONS", "GHOST", "GHOST", "DONE")
    assert flash.writes == 0
    player.start()
    player.tap("UP START START START")
    player.wait(4000)
    assert flash.writes == 1


def test_a_store_that_fails_warns_and_catches_up_later():
    class Failing(Store):
        failing = True

        def replace(self, data):
            if self.failing:
                raise OSError("disk full")
            super().replace(data)

    store, warnings = Failing(), []
    journal = Journal(store, warnings.append)
    save(journal, a=b"1")
    assert journal.failing
    store.failing = False
    save(journal, b=b"2")
    assert (warnings, Journal(store, print).get("a"), journal.failing) == (["can't save: disk full"], b"1", False)


@pytest.mark.parametrize("chip", ["rp2040", "nrf52840"])
@pytest.mark.parametrize("room", [20, 1000])
def test_an_nvm_write_that_raises_shows_not_saving_and_play_goes_on(chip, room, monkeypatch):
    def refuse(*_):
        raise RuntimeError("Unable to write to nvm.")

    flash = Flash(chip, filled(full_tables(), room).data)
    player, before = player_on(flash), contents(flash)
    with monkeypatch.context() as patch:
        patch.setattr(Flash, "__setitem__", refuse)
        game = player.start()
        player.tap("UP START")
        player.wait(1)
        assert "NOT SAVING" in lines_of(player)
        player.choose("RESUME")
        player.counted_in()
        player.tap("UP")
    player.tap("START")
    player.wait(1)
    assert game.pieces == 2 and "NOT SAVING" not in lines_of(player)
    assert before.items() < contents(flash).items() and player_on(flash).labels()[0] == "CONTINUE"


def test_format_1_opens_whole():
    flash = Flash("rp2040", (FORMAT_1 / "saves.bin").read_bytes())
    player = player_on(flash)
    journal, options = player.app.journal, player.app.options
    assert (options.delay, options.rate, options.soft) == (11, 3, 40)
    assert (options.ghost, options.previews, options.up) == (0, 0, 0)
    assert [(entry.initials, *entry.numbers) for entry in scores.table(journal, "modern", "marathon")] == [
        ("BCA", 8242, 642, 16, 3, 2),
        ("BAA", 2794, 300, 5, 3, 1),
    ]
    assert [(entry.initials, *entry.numbers) for entry in scores.table(journal, "modern", "sprint")] == [
        ("BCA", 1428, 1428, 40, 1, 3)
    ]
    assert scores.totals(journal) == [3, 189, 61, 0, 0, 2370]
    assert player.labels()[:2] == ["CONTINUE", "PLAY VERSUS"] and flash.writes == 0
    player.tap("A")
    game = player.counted_in()
    assert len(journal.keys("game")) == 1
    player.top_out()
    assert (game.score, game.lines, game.ticks, game.pieces, game.mode.rival.score) == (2489, 10, 420, 42, 270)
    assert not journal.keys("game")


def test_format_2_opens_whole():
    flash = Flash("rp2040", (FORMAT_2 / "saves.bin").read_bytes())
    player = player_on(flash)
    journal = player.app.journal
    assert [(entry.initials, *entry.numbers) for entry in scores.table(journal, "modern", "sprint")] == [
        ("ZED", 1470, 1470, 40, 1, 1)
    ]
    assert scores.best_splits(journal, "modern", "sprint") == [402, 797, 1137, 1470]
    assert (scores.totals(journal), puzzles.solved(journal), player.app.options.ghost) == (
        [1, 102, 40, 0, 0, 1470],
        {1, 600},
        0,
    )
    player.choose("CONTINUE")
    assert player.labels() == ["ZEN", "VERSUS", "BACK"] and flash.writes == 0
    for label, figures in (("ZEN", (1666, 7, 262, 21)), ("VERSUS", (922, 4, 154, 12))):
        game = go_on(player_on(flash.copy()), label)
        assert (game.score, game.lines, game.ticks, game.pieces) == figures


@pytest.mark.parametrize("size", [1, 63, 64, 300])
def test_a_compaction_takes_no_stale_value_along_with_a_records_other(size):
    flash = Flash()
    journal = opened(flash)
    save(journal, a=bytes(size), b=bytes(size))
    save(journal, c=bytes(size))
    save(journal, b=b"")
    compaction.compact(journal)
    assert contents(flash) == {"a": bytes(size), "c": bytes(size)}
