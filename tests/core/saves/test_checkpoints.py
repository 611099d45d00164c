"""When checkpoints are set up and taken, and what happens when one can't be."""

import pytest

from core.packing import pack
from core.replay import snapshot
from core.saves import checkpoints, compaction, saved_game, shared_file
from core.saves.autosave import Autosave
from core.saves.checkpoints import LINES
from core.saves.journal import Journal
from firmware.parts import file_store
from firmware.parts.file_store import FileStore
from tests.core.saves.flash import SECTOR, Flash, opened, save, store_on
from tests.core.saves.stores import filled, go_on, keep_a_game, player_on
from tests.helpers import Player


def clear(player, lines=LINES):
    """As if that many lines had been cleared. A checkpoint takes two ticks."""
    player.screen.game.lines += lines
    player.wait(2)


def kept_lines(store):
    return [game.result().entry.lines for game in saved_game.games(Journal(store, print))]


def raising(error):
    def fail(*_):
        raise error

    return fail


def slow_ticks(player):
    """The ticks, of the first 30, in which a new `Autosave` of this game stops the clock."""
    autosave = Autosave(player.app, player.screen.recorder, 1)
    return [tick for tick in range(1, 31) if autosave.tick()]


@pytest.mark.parametrize(
    ("mode", "low_memory", "ticks"),
    [("zen", False, [12]), ("zen", True, [12]), ("practice", False, [12]), ("practice", True, [])],
)
def test_checkpoints_are_set_up_in_the_countdown_but_not_for_a_practice_where_memory_is_low(mode, low_memory, ticks):
    player = player_on(Flash())
    player.host.low_memory = low_memory
    player.start(mode=mode)
    assert slow_ticks(player) == ticks


def test_prepared_checkpoints_need_no_slow_tick():
    player = player_on(flash := Flash())
    player.app.play("modern", "zen")
    player.screen.autosave.prepare()
    shown = player.app.screens_shown
    player.counted_in()
    clear(player)
    assert player.app.screens_shown == shown and kept_lines(store_on(flash)) == [LINES]


def test_a_prepared_game_is_paused_without_encoding_its_setup(monkeypatch):
    player = player_on(flash := Flash())
    player.start(mode="sprint")
    player.screen.autosave.prepare()
    monkeypatch.setattr("core.replay.encoding.Replay", None)
    player.tap("UP START")
    assert kept_lines(store_on(flash)) == [0]


def test_the_host_can_make_room_before_each_step_and_frees_memory_between_two_tries(monkeypatch):
    player, calls = player_on(Flash()), []
    player.start(mode="zen")
    player.host.before_loading, player.host.free_memory = lambda: calls.append("room"), lambda: calls.append("free")
    slow_ticks(player)
    monkeypatch.setattr(checkpoints, "Checkpoints", raising(MemoryError))
    slow_ticks(player)
    assert calls == ["room"] * 4 + ["free"] * 2 and "no memory for checkpoints" in player.host.warnings[0]


def test_a_checkpoint_that_runs_out_of_memory_is_tried_again_at_the_next_line(monkeypatch):
    player = player_on(flash := Flash())
    player.start(mode="zen")
    with monkeypatch.context() as patch:
        patch.setattr(snapshot, "write", raising(MemoryError))
        clear(player)
    clear(player, 0)
    assert kept_lines(store_on(flash)) == []
    clear(player, 1)
    assert kept_lines(store_on(flash)) == [LINES + 1]


def test_a_checkpoint_that_cannot_be_written_is_reported(monkeypatch):
    player = player_on(Flash())
    player.start(mode="zen")
    monkeypatch.setattr(Flash, "__setitem__", raising(OSError("worn out")))
    clear(player)
    assert player.host.warnings == ["can't save: worn out"]


def test_a_checkpoint_may_outgrow_its_buffer(monkeypatch):
    monkeypatch.setattr(checkpoints, "_STATE_BYTES", 0)
    player = player_on(flash := Flash())
    game = player.start(mode="zen")
    game.queue.extend(game.queue * 40)  # so that its length needs a second byte
    for _ in range(3):
        clear(player)
    assert kept_lines(store_on(flash)) == [3 * LINES] and opened(flash).log.end > 3 * 256


@pytest.mark.parametrize(("spare", "erases"), [(0, 0), (-1, 1)])
def test_a_checkpoint_may_take_the_logs_last_byte(spare, erases):
    def with_a_checkpoint(flash):
        player = player_on(flash)
        player.start(mode="zen")
        clear(player)
        player.wait(1)
        return flash

    flash = with_a_checkpoint(Flash(data=bytes(SECTOR - opened(with_a_checkpoint(Flash())).log.end - spare)))
    assert flash.erases == erases and kept_lines(store_on(flash)) == [LINES]


def test_a_crowded_log_is_compacted_before_a_new_game_and_not_before_a_continued_one(monkeypatch):
    player = player_on(flash := filled(Flash(), 3000))
    monkeypatch.setattr(compaction, "is_crowded", lambda journal: True)
    keep_a_game(player)
    assert flash.erases == 1
    go_on(player)
    assert flash.erases == 1


def test_a_game_that_format_1_kept_stays_one_game():
    player = player_on(flash := Flash())
    player.app.play("modern", "zen")
    save(player.app.journal, game=pack((player.screen.ticket,)))
    player.counted_in()
    clear(player)
    assert len(opened(flash).keys("game")) == 1 and kept_lines(store_on(flash)) == [LINES]


@pytest.mark.parametrize("is_whole", [False, True])
def test_a_checkpoint_is_appended_to_a_file_on_its_tick(tmp_path, monkeypatch, is_whole):
    player, claims = Player(FileStore(tmp_path / "saves")), []
    player.host.keeps_whole_games = is_whole
    player.host.store.claim = lambda ticket: claims.append(ticket) or True
    game = player.start(mode="zen")
    assert claims == [player.screen.ticket]
    player.tap("UP START A")
    player.counted_in()
    monkeypatch.setattr(file_store, "write_atomically", None)
    for _ in range(2):
        before = kept_lines(player.host.store)
        game.lines += LINES
        player.wait(shared_file.CHECKPOINT_TICKS if is_whole and before == [0] else 1)
        assert kept_lines(player.host.store) == before
        player.wait(shared_file.CHECKPOINT_TICKS - 1 if is_whole and before != [0] else 1)
        assert kept_lines(player.host.store) == [game.lines]
    assert bool(saved_game.games(player.app.journal)[0].snapshot) != is_whole


def test_the_host_hears_of_a_result_and_again_once_it_is_signed():
    player, heard = Player(), []
    player.host.archive = lambda autosave, result, rank: heard.append((result.entry.initials, rank))
    player.start()
    assert Autosave(player.app, player.screen.recorder, 1).finish()[1] == 0 and not heard
    player.tap("UP")
    player.screen.autosave.sign("ZED")
    assert heard == [("AAA", 1), ("ZED", 1)]
