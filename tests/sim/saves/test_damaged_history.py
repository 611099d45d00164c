"""Whatever befalls the history, it is told and rebuilt, and no score is lost."""

import json
import shutil

import pytest

from core.saves import scores
from sim.desktop_host import SharedStore
from sim.files.folders import history_file, saves_file
from sim.history.database import History
from tests.helpers import FORMAT_1, command, json_of
from tests.sim.desk import Desk
from tests.sim.saves.desktop import desktop_player, finish_a_game

FIRST, SECOND = (FORMAT_1.with_name(f"format-{number}") / "history.sqlite3" for number in (2, 3))


def put(data):
    history_file().parent.mkdir(parents=True, exist_ok=True)
    history_file().write_bytes(data)


def spoilt(data):
    for at in range(0, len(data), 512):
        yield data[:at] + bytes(512) + data[at + 512 :]
    for at in range(3500, 4096, 7):  # where the tables are declared
        yield data[:at] + bytes([data[at] ^ 128]) + data[at + 1 :]
    yield from (data[:length] for length in (0, 50, 4096, len(data) - 1259))


def contents(warn):
    history = History(history_file(), warn)
    games = history.games()
    return games, [history.replay_bytes(game.number) for game in games]


@pytest.mark.parametrize("path", [FIRST, SECOND], ids=["schema 1", "schema 2"])
def test_a_released_history_opens_whole(capsys, path):
    put(path.read_bytes())
    expected = json.loads(path.with_suffix(".json").read_text("utf-8"))
    rows = json_of(capsys, "history", "--json")
    assert [{key: row[key] for key in expected[0]} for row in rows] == expected
    assert {row["rival"] for row in rows} >= {None, "versus"}


def test_damage_is_harmless_or_else_told_and_kept_aside(home):
    put(FIRST.read_bytes())
    whole, told = contents(pytest.fail), 0
    for data in spoilt(FIRST.read_bytes()):
        shutil.rmtree(home)
        put(data)
        warnings = []
        found = contents(warnings.append)
        assert found == whole or ("was damaged" in warnings[0] and list(home.glob("*.damaged-1")))
        told += bool(warnings)
    assert told > 40


def test_the_score_is_saved_whatever_the_history_raises(monkeypatch):
    monkeypatch.setattr(History, "add", lambda *_: b"\xff".decode())
    player = desktop_player()
    game = finish_a_game(player, 12)
    assert scores.table(desktop_player().app.journal, "modern", "marathon")[0].value == game.score


def test_a_false_start_is_no_row(capsys):
    desk = Desk(SharedStore(saves_file()))
    desk.app.play("modern", "sprint")
    for keys in ("  r", "aaaa dddd  aaaa dddd  aaaa r"):
        desk.counted_in()
        for key in keys:
            desk.until(lambda: desk.game.piece.in_play)  # some deals clear a line
            desk.send(key)
    assert [row["pieces"] for row in json_of(capsys, "history", "--json")] == [7]


def test_a_match_has_its_rival_and_its_outcome_and_a_plot_its_axes(capsys):
    put(SECOND.read_bytes())
    assert "lost against versus-strong" in command(capsys, "history")[1]
    desk = Desk(SharedStore(saves_file()))
    desk.click("HISTORY")
    desk.send("ss")
    assert "LOST 0:0" in desk.text and "VERSUS STRONG" in desk.text
    desk.send("wwdd")
    assert "SCORE" in desk.text and "GAMES" in desk.text
