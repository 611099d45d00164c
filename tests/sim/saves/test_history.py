"""The history: its database, its screen and its command."""

import csv
import shutil
import sqlite3
from contextlib import closing

import pytest

from core.app.screen import Menu
from sim.files.folders import history_file, saves_file
from sim.history import database
from sim.history.database import History
from tests.helpers import FORMAT_1, command, json_of
from tests.sim.saves.desktop import desktop_player, finish_a_game


def watched(player):
    """The game that the replay on the screen ends as."""
    game = player.screen.game
    while not isinstance(player.screen, Menu):
        player.wait(1)
    return game


def test_every_finished_game_is_there_with_its_figures_and_its_replay(capsys):
    assert command(capsys, "history")[1] == "No games yet.\n"
    player = desktop_player()
    games = [finish_a_game(player, 12), finish_a_game(player, mode="sprint"), finish_a_game(player, seed=7)]
    rows = json_of(capsys, "history", "--json")
    assert [(row["mode"], row["score"], row["ticks"], row["pieces"], row["seed"]) for row in rows] == [
        (game.setup.mode, game.score, game.ticks, game.pieces, game.setup.seed) for game in games
    ]
    assert [(row["ranked"], row["chosen_seed"]) for row in rows] == [(True, False), (False, False), (False, True)]
    assert [row["number"] for row in json_of(capsys, "history", "--mode", "marathon", "--json")] == [1, 3]
    lines = command(capsys, "history")[1].splitlines()
    assert str(games[0].score) in lines[1] and rows[0]["date"][:10] in lines[1] and lines[3].endswith("chosen seed 7")
    line = command(capsys, "history", "--replay", 1)[1].strip()
    assert json_of(capsys, "replay", line, "--json")["score"] == games[0].score


@pytest.mark.parametrize(
    ("arguments", "message"), [(["--mode", "sprnit"], "sprint"), (["--rules", "x"], "classic"), (["--replay", 9], "9")]
)
def test_what_isnt_there_is_refused(arguments, message, capsys):
    status, _, err = command(capsys, "history", *arguments)
    assert status == 2 and message in err


@pytest.mark.parametrize(
    ("initials", "cell"), [("ANN", "ANN"), ("-A1", "'-A1"), ("007", "'007"), ("=1+", "'=1+"), ("A\x1b,", "A\\x1b,")]
)
def test_a_players_text_stays_text(initials, cell, capsys):
    player = desktop_player()
    player.start()
    autosave = player.screen.autosave
    player.top_out()
    autosave.sign(initials)
    (row,) = csv.DictReader(command(capsys, "history", "--csv")[1].splitlines())
    assert row["initials"] == cell and json_of(capsys, "history", "--json")[0]["initials"] == initials
    assert "\x1b" not in command(capsys, "history")[1]


def test_it_starts_with_the_games_of_the_tables_and_the_replay_files_each_once(home, capsys):
    for folder in ("best", "recent"):
        (home / "replays" / folder).mkdir(parents=True)
        shutil.copy(FORMAT_1 / "modern-dig.pmr", home / "replays" / folder / "20260102-030405-000000-modern-dig.pmr")
    (home / "replays/recent/20260103-000000-000000-modern-zen.pmr").write_text("pocketmino:AAAA")
    saves_file().write_bytes((FORMAT_1 / "saves.bin").read_bytes())
    player = desktop_player()
    game = finish_a_game(player, 30)
    assert "modern-zen.pmr is left out" in player.host.warnings[0]
    for _ in ("as it was kept", "as it is made again"):
        rows = json_of(capsys, "history", "--json")
        assert [(row["mode"], row["initials"], row["has_replay"], bool(row["date"])) for row in rows] == [
            ("marathon", "BAA", False, False),
            ("marathon", "BCA", False, False),
            ("sprint", "BCA", False, False),
            ("dig", "", True, True),
            ("marathon", "BCA", True, True),
        ]
        assert rows[3]["date"].startswith("2026-01-02T03:04:05") and rows[4]["score"] == game.score
        history_file().unlink()


def test_old_replays_make_way_but_never_those_of_the_tables(monkeypatch):
    monkeypatch.setattr(database, "REPLAY_BYTES", 250)
    player = desktop_player()
    finish_a_game(player)
    for _ in range(8):
        finish_a_game(player, seed=1)
    history = History(history_file(), print)
    kept = [game.has_replay for game in history.games()]
    sizes = [len(history.replay(game.number).to_bytes()) for game in history.games()[1:] if game.has_replay]
    assert kept[0] and kept[1:] == sorted(kept[1:]) and 250 - sizes[0] < sum(sizes) <= 250


def test_a_damaged_history_is_kept_aside_and_made_again(home, capsys):
    finish_a_game(desktop_player())
    history_file().write_bytes(b"noise" * 1000)
    status, out, err = command(capsys, "history")
    assert status == 0 and "modern marathon" in out and "damaged-1" in err
    assert (home / "history.sqlite3.damaged-1").read_bytes() == b"noise" * 1000


def test_a_newer_history_is_left_as_it_is_and_the_score_is_saved(capsys):
    finish_a_game(desktop_player())
    with closing(sqlite3.connect(history_file())) as connection:
        connection.execute("PRAGMA user_version = 3")
    before, player = history_file().read_bytes(), desktop_player()
    finish_a_game(player)
    assert "newer" in player.host.warnings[0] and history_file().read_bytes() == before
    assert json_of(capsys, "scores", "--json")["totals"]["games"] == 2


def test_the_screen_plots_a_mode_and_plays_any_game():
    player = desktop_player()
    player.choose("HISTORY")
    assert player.screen.plot is None and player.labels() == ["BACK"]
    dig = finish_a_game(player, mode="dig")
    games = [finish_a_game(player, pieces) for pieces in range(8)]
    player.app.show_title()
    player.choose("HISTORY")
    screen = player.screen
    assert screen.plot.values == [game.score for game in games] and not screen.plot.less_is_better
    player.tap("DOWN RIGHT DOWN")
    assert screen.items[1].value == "2/2" and screen.plot.marked == 1
    player.tap("A")
    assert watched(player).score == games[1].score and player.screen is screen
    player.tap("UP UP RIGHT DOWN DOWN A")
    assert screen.plot.values == [] and watched(player).pieces == dig.pieces


def test_scores_plays_a_best():
    player = desktop_player()
    best = max((finish_a_game(player, pieces) for pieces in (2, 20, 4)), key=lambda game: game.score)
    player.app.show_title()
    player.choose("SCORES", "WATCH BEST")
    assert watched(player).score == best.score
    player.tap("UP RIGHT")
    assert "WATCH BEST" not in player.labels()
