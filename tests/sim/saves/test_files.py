"""The desktop's saves: copies of the game at once, a game that is killed, and damage."""

import multiprocessing
import os
import signal
import sys

import pytest

from core.saves import scores
from core.saves.journal import Journal
from sim.desktop_host import SharedStore
from sim.files.folders import saves_file
from tests.core.saves.stores import go_on, keep_a_game, lines_of
from tests.helpers import FORMAT_1, command, json_of
from tests.sim.saves.desktop import desktop_player, finish_a_game


def journal_now():
    return Journal(SharedStore(saves_file()), print)


def end_the_game(player):
    player.tap("START")
    player.choose("QUIT", "END THE GAME")


def test_two_copies_pausing_in_turn_record_nothing_until_a_game_ends():
    players = [desktop_player(), desktop_player()]
    for player in players:
        player.start(mode="zen")
    for player in players * 4:
        player.tap("UP START")
        player.choose("RESUME")
        player.counted_in()
    assert scores.totals(journal_now())[0] == 0 and len(journal_now().keys("game")) == 2
    end_the_game(players[0])
    assert scores.totals(journal_now())[0] == len(scores.table(journal_now(), "modern", "zen")) == 1


def test_a_game_is_played_in_one_copy_at_a_time_and_recorded_once(home, capsys):
    one = desktop_player()
    keep_a_game(one)
    other, third = desktop_player(), desktop_player()
    go_on(other)
    one.choose("CONTINUE")
    assert lines_of(one) == ["CAN'T CONTINUE", "OPEN ELSEWHERE"]
    end_the_game(other)
    other.app.show_title()
    third.choose("CONTINUE")
    assert third.labels() == ["BACK"] and not list(home.glob(".playing*"))
    assert scores.totals(journal_now())[0] == len(json_of(capsys, "history", "--json")) == 1


@pytest.mark.parametrize("then", [("RESUME",), ("QUIT", "END THE GAME"), ("RESTART", "YES, RESTART")])
@pytest.mark.parametrize("finished", [False, True])
def test_a_paused_game_that_another_copy_takes_over_is_recorded_there_alone(then, finished):
    one = desktop_player()
    one.start()
    one.tap("UP START")
    other = desktop_player()
    game = go_on(other)
    other.tap("UP")
    if finished:
        end_the_game(other)
    one.choose(*then)
    one.wait(60)
    if then == ("RESUME",):
        assert lines_of(one) == ["CAN'T CONTINUE", "OPEN ELSEWHERE"]
    if not finished:
        end_the_game(other)
    assert scores.totals(journal_now())[:2] == [1, game.pieces] and not journal_now().keys("game")


def play_until_killed(ticks):
    player = desktop_player()
    game = player.start(mode="ultra")
    player.play_well(3)
    player.app.press(0)
    player.wait(ticks - game.ticks)
    os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))


def test_a_killed_game_goes_on_from_a_few_seconds_before_with_its_whole_replay(capsys):
    process = multiprocessing.get_context("spawn").Process(target=play_until_killed, args=(1190,))
    process.start()
    process.join()
    player = desktop_player()
    game = go_on(player)
    assert process.exitcode and 1190 - 300 <= game.ticks <= 1190 and not game.controls.held
    player.top_out()
    assert len(json_of(capsys, "replay", "--json")["locks"]) == game.pieces and not player.host.warnings


def test_a_checkpoint_does_not_wait_for_the_disk_and_the_file_does_not_grow_for_ever(monkeypatch):
    player = desktop_player()
    keep_a_game(player, "zen")
    go_on(player)
    syncs = []
    monkeypatch.setattr(os, "fsync", syncs.append)
    monkeypatch.setattr("firmware.parts.file_store._MOST_APPENDED", 1000)
    player.wait(900)
    assert not syncs and journal_now().values() == player.app.journal.values()
    player.wait(9000)
    assert syncs and saves_file().stat().st_size < 1400


@pytest.mark.parametrize("damage", ["flip", "cut", "empty", "zeros"])
def test_a_damaged_file_is_told_kept_and_mended_from_the_copy(home, damage):
    player = desktop_player()
    finish_a_game(player)
    keep_a_game(player)
    good, before = saves_file().read_bytes(), journal_now().values()
    for number, at in enumerate(range(1, len(good), 29), 1):
        flipped = good[:at] + bytes([good[at] ^ 16]) + good[at + 1 :]
        bad = {"flip": flipped, "cut": good[:at], "empty": b"", "zeros": bytes(len(good))}[damage]
        saves_file().write_bytes(bad)
        (home / "saves.bin.copy").write_bytes(good)
        player = desktop_player()
        assert lines_of(player) == ["SAVES DAMAGED", "SCORES ARE SAFE"], at
        assert f"damaged-{number}" in player.host.warnings[0]
        assert (home / f"saves.bin.damaged-{number}").read_bytes() == bad and journal_now().values() == before
    assert lines_of(desktop_player()) == ["POCKETMINO"]


def test_with_no_copy_the_player_hears_what_was_lost_and_keeps_the_rest(home, capsys):
    home.mkdir()
    saves_file().write_bytes((FORMAT_1 / "saves.bin").read_bytes().rstrip(b"\xff"))
    finish_a_game(desktop_player(), mode="ultra")
    (home / "saves.bin.copy").unlink()
    data = bytearray(saves_file().read_bytes())
    data[data.find(b"best modern sprint") + 24] ^= 1
    saves_file().write_bytes(data)
    status, out, err = command(capsys, "scores")
    assert (status, "modern marathon" in out, "sprint" in out) == (0, True, False)
    assert "lost: best modern sprint" in err and (home / "saves.bin.damaged-1").read_bytes() == data


def test_a_damaged_file_that_cant_be_kept_aside_is_not_written(monkeypatch):
    def refuse(*_):
        raise OSError("disk full")

    finish_a_game(desktop_player())
    bad = saves_file().read_bytes()[:-5]
    saves_file().write_bytes(bad)
    monkeypatch.setattr(SharedStore, "set_aside", refuse)
    player = desktop_player()
    assert scores.totals(player.app.journal)[0] == 1
    player.choose("OK")
    finish_a_game(player)
    assert saves_file().read_bytes() == bad and player.app.journal.failing


def test_a_file_that_its_owner_removes_or_puts_back_is_taken_as_it_is():
    finish_a_game(desktop_player())
    earlier = saves_file().read_bytes()
    finish_a_game(desktop_player())
    saves_file().write_bytes(earlier)
    assert scores.totals(journal_now())[0] == 1
    saves_file().unlink()
    assert not journal_now().values() and not journal_now().notices


def test_a_save_that_failed_is_tried_again_at_the_title(monkeypatch):
    def refuse(*_):
        raise OSError("disk full")

    player = desktop_player()
    with monkeypatch.context() as patch:
        patch.setattr(SharedStore, "replace", refuse)
        finish_a_game(player)
    player.app.show_title()
    assert scores.totals(journal_now())[0] == 1 and lines_of(player) == ["POCKETMINO"]


def test_a_full_file_ends_its_shortest_kept_game_and_says_so(monkeypatch):
    monkeypatch.setattr(SharedStore, "size", 1400)
    player = desktop_player()
    for mode, pieces in (("marathon", 40), ("zen", 2), ("endless", 40)):
        keep_a_game(player, mode, pieces)
    assert lines_of(player)[:3] == ["SAVES FULL", "ENDED, SCORED:", "ZEN"] and scores.table(
        journal_now(), "modern", "zen"
    )


@pytest.mark.skipif(sys.platform == "win32", reason="only an administrator may make one there")
def test_a_symbolic_link_is_written_through(home, tmp_path):
    home.mkdir()
    saves_file().symlink_to(tmp_path / "synced.bin")
    finish_a_game(desktop_player())
    assert saves_file().is_symlink() and b"best modern marathon" in (tmp_path / "synced.bin").read_bytes()


def test_restarts_push_no_game_out_of_the_recent_replays(home):
    player = desktop_player()
    finish_a_game(player, mode="sprint")
    player.start(mode="sprint")
    for _ in range(20):
        player.tap("RESTART")
    assert len(list((home / "replays/recent").iterdir())) == scores.totals(journal_now())[0] == 1


@pytest.mark.parametrize("other_plays", [True, False], ids=["played on and paused", "only claimed"])
def test_a_paused_game_is_lost_to_a_copy_that_has_it_or_has_changed_it(other_plays):
    one = desktop_player()
    one.start()
    one.tap("UP START")
    other = desktop_player()
    go_on(other)
    if other_plays:
        other.tap("UP START")
    one.choose("RESUME")
    one.wait(1)
    assert lines_of(one) == ["CAN'T CONTINUE", "OPEN ELSEWHERE"]


def test_a_checkpoint_may_fill_the_file_but_not_pass_its_limit(monkeypatch):
    monkeypatch.setattr("firmware.parts.file_store.MAX_BYTES", 10)
    store = SharedStore(saves_file())
    store.replace(b"12345")
    with pytest.raises(OSError, match="larger than 10 bytes"):
        store.write(5, b"678901")
    store.write(5, b"67890")
    assert store.read() == b"1234567890"
