"""The journal against models of each chip's flash, with the power cut at every byte."""

import contextlib
import random
from binascii import crc32

import pytest

from core.saves import scores
from core.saves.journal import Journal, Store
from firmware.parts.storage import NvmStore
from tests.helpers import FORMAT_1, GAMES, Player


class PowerCut(BaseException):
    pass


class Flash:
    """`microcontroller.nvm`. An erase, and each byte programmed, is a step after which the power may go."""

    def __init__(self, chip, data=None):
        self.chip = chip
        size = 4096 if chip == "rp2040" else 8192
        self.data = bytearray(data or (b"\0" if chip == "esp32" else b"\xff") * size)
        self.steps_left = float("inf")
        self.writes = self.erases = 0

    def __len__(self):
        return len(self.data)

    def __getitem__(self, where):
        return self.data[where]

    def __setitem__(self, where, new):
        self.writes += 1
        wanted = bytearray(self.data)
        wanted[where] = new
        span = range(where.start, where.stop)
        if self.chip != "rp2040" or set(self.data[where]) != {0xFF}:
            span = range(4096 if self.chip == "nrf52840" else len(self.data))
            self._step()
            self.data[: len(span)] = b"\xff" * len(span)
            self.erases += 1
        for at in span:
            if wanted[at] != 0xFF:
                self._step()
                self.data[at] &= wanted[at]

    def _step(self):
        if self.steps_left <= 0:
            raise PowerCut
        self.steps_left -= 1


def opened(flash, warnings=None):
    return Journal(NvmStore(flash), (warnings if warnings is not None else []).append)


def save(journal, **values):
    with journal:
        for key, value in values.items():
            journal.put(key, value)


def contents(flash):
    journal = opened(flash)
    return {key: journal.get(key) for key in "abc"}


def cuts(flash, action):
    """The flash after the action, cut short at each step in turn, and at last not cut."""
    for steps in range(100_000):
        copy = Flash(flash.chip, flash.data)
        copy.steps_left = steps
        with contextlib.suppress(PowerCut):
            action(opened(copy))
        finished, copy.steps_left = copy.steps_left > 0, float("inf")
        yield copy
        if finished:
            return


SAVES = [
    {"a": b"first", "b": b"\xff\xff\xff"},
    {"a": b"Pm\x01 looks like a record", "c": bytes(range(256))},
    {"b": b"", "c": b"last"},
]


def test_on_an_rp2040_a_cut_leaves_the_old_save_or_the_new_and_saving_goes_on():
    flash = Flash("rp2040")
    for values in SAVES:
        old = contents(flash)
        seen = []
        for cut in cuts(flash, lambda journal, values=values: save(journal, **values)):
            seen.append(contents(cut))
            save(opened(cut), a=b"again")
            assert (contents(cut), cut.erases) == (seen[-1] | {"a": b"again"}, 0)
        assert all(state in (old, old | values) for state in seen) and (seen[0], seen[-1]) == (old, old | values)
        save(opened(flash), **values)


@pytest.mark.parametrize("chip", ["nrf52840", "samd51", "esp32"])
def test_on_other_chips_a_cut_can_lose_saves_but_never_invents_one(chip):
    flash = Flash(chip)
    history = [contents(flash)]
    for values in SAVES:
        history.append(history[-1] | values)
        if chip == "esp32":  # the half that we don't use needn't be cut at every byte
            flash.data[4096:] = b"\xff" * 4096
        for cut in cuts(flash, lambda journal, values=values: save(journal, **values)):
            assert all(value in [state[key] for state in history] for key, value in contents(cut).items())
        save(opened(flash), **values)
        assert contents(flash) == history[-1]


def nearly_full():
    flash = Flash("rp2040")
    journal = opened(flash)
    for count in range(30):
        save(journal, a=b"kept", b=bytes([count]) * 100, c=b"also kept")
    return flash


def test_compaction_is_at_power_on_and_only_when_room_is_short():
    flash = nearly_full()
    before = contents(flash)
    assert flash.erases == 0
    Player(NvmStore(flash))
    Player(NvmStore(flash))
    assert (flash.erases, contents(flash)) == (1, before)
    assert set(flash.data[300:]) == {0xFF}


def test_a_cut_in_compaction_loses_whole_values_only():
    flash = nearly_full()
    before = contents(flash)
    for cut in cuts(flash, Journal.tidy):
        assert all(value in (b"", before[key]) for key, value in contents(cut).items())


def test_a_full_store_still_takes_a_save():
    flash = nearly_full()
    save(opened(flash), b=b"x" * 2000)
    assert contents(flash) == {"a": b"kept", "b": b"x" * 2000, "c": b"also kept"}


def test_damage_costs_only_the_record_that_it_hits():
    flash = Flash("rp2040")
    for key in "abc":
        save(opened(flash), **{key: key.encode() * 5})
    for at in range(len(flash.data.rstrip(b"\xff"))):
        damaged = Flash("rp2040", flash.data)
        damaged.data[at] ^= 0x04
        assert sum(value == key.encode() * 5 for key, value in contents(damaged).items()) == 2


@pytest.mark.parametrize(
    "data", [b"\0" * 4096, random.Random(1).randbytes(4096), b"Pm" * 2048], ids=["0", "noise", "Pm"]
)
def test_foreign_storage_boots_is_left_alone_and_then_takes_saves(data):
    flash = Flash("rp2040", data)
    assert Player(NvmStore(flash)).labels()[0] == "PLAY MARATHON"
    assert flash.writes == 0
    save(opened(flash), a=b"ours")
    assert contents(flash)["a"] == b"ours"


def test_a_newer_save_is_left_as_it_is():
    flash = nearly_full()
    record = b"Pm\x02\x03\x00\x00new"
    end = len(flash.data.rstrip(b"\xff"))
    flash.data[end : end + 13] = record + crc32(record).to_bytes(4, "little")
    flash.writes = 0
    player = Player(NvmStore(flash))
    player.start()
    player.top_out()
    assert flash.writes == 0 and "newer" in player.host.warnings[0]


def test_nothing_is_written_when_nothing_changed():
    flash = Flash("rp2040")
    player = Player(NvmStore(flash))
    player.choose("OPTIONS", "GHOST", "GHOST", "DONE")
    assert flash.writes == 0
    player.start()
    player.tap("START START START")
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
    store.failing = False
    save(journal, b=b"2")
    assert (warnings, Journal(store, print).get("a")) == (["can't save: disk full"], b"1")


def test_every_table_full_and_a_saved_versus_game_fit_with_room_to_spare():
    flash = Flash("rp2040")
    player = Player(NvmStore(flash))
    for rules, mode in GAMES:
        for place in range(5):
            numbers = [1, 9_000_000 + place, 200_000, 2000, 15, 2**30 - 1, 1, 1, 1, 1, 1, 1]
            with player.app.journal:
                scores.record(player.app.journal, scores.Result(rules, mode, numbers))
    player.start(mode="versus")
    player.play_well(40)
    player.tap("START")
    assert len(player.app.journal._compacted()) < 3072 and not player.host.warnings


def test_format_1_opens_whole():
    player = Player(NvmStore(Flash("rp2040", (FORMAT_1 / "saves.bin").read_bytes())))
    journal, options = player.app.journal, player.app.options
    assert (options.delay, options.rate, options.soft, options.ghost, options.previews, options.up) == (
        11,
        3,
        40,
        0,
        0,
        0,
    )
    assert [(entry.initials, *entry.numbers) for entry in scores.table(journal, "modern", "marathon")] == [
        ("BCA", 8242, 642, 16, 3, 2),
        ("BAA", 2794, 300, 5, 3, 1),
    ]
    assert [(entry.initials, *entry.numbers) for entry in scores.table(journal, "modern", "sprint")] == [
        ("BCA", 1428, 1428, 40, 1, 3)
    ]
    assert scores.totals(journal) == [3, 189, 61, 0, 0, 2370]
    assert player.labels()[:2] == ["CONTINUE", "PLAY VERSUS"]
    player.tap("A")
    game = player.counted_in()
    player.top_out()
    assert (game.score, game.lines, game.ticks, game.pieces, game.mode.rival.score) == (2489, 10, 420, 42, 270)
