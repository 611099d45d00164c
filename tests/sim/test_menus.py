"""What the terminal does from its menus: keys, handling, friends and kept games; and what it leaves out."""

import re

import pytest

from core.app.screens.link import Lobby
from sim.desktop_host import SharedStore
from sim.files.folders import keys_file, saves_file
from sim.terminal import friend_menus, keymap
from sim.terminal.events import Keyboard
from sim.views.bindings import DEFAULTS
from sim.views.style import TRUE_COLOUR, Style
from sim.views.theme import WELL, WELL_CHEQUER
from tests.helpers import json_of
from tests.sim.desk import Desk


def with_keys(text, encoding="utf-8"):
    keys_file().parent.mkdir(parents=True, exist_ok=True)
    keys_file().write_bytes(text.encode(encoding))
    return keys_file()


def playing(desk, rules="modern", mode="zen"):
    desk.app.play(rules, mode, None, 1)
    return desk.counted_in()


def bar(desk):
    return re.findall(r"\[ (.*?) \]", desk.text.splitlines()[-1])


@pytest.mark.parametrize("text", ["# mine\n[keys]\nhold = 'c'  # my thumb\n", "# mine\nHold = “c”  # my thumb\n"])
def test_a_key_is_rebound_by_pressing_it_and_the_comments_stay(text):
    path, desk = with_keys(text), Desk()
    desk.click("OPTIONS", " KEYS  ", "HOLD")
    desk.send("k")
    assert "# mine" in path.read_text("utf-8") and "# my thumb" in path.read_text("utf-8")
    assert keymap.read(path) == DEFAULTS | {"hold": ("k",)}
    game = playing(desk)
    desk.send("c")
    assert game.may_hold
    desk.send("k")
    assert not game.may_hold and re.search("K +hold", desk.text)


@pytest.mark.parametrize(
    ("answer", "hold", "drop"),
    [("TAKE IT", "space", ()), ("SWAP THE TWO", "space", ("c",)), ("CANCEL", "c", ("space",))],
)
def test_a_conflict_is_settled_there(answer, hold, drop):
    path, desk = with_keys(keymap.template()), Desk()
    desk.click("OPTIONS", " KEYS  ", "HOLD")
    desk.send(" ")
    assert "HARD DROP" in desk.text
    desk.click(answer)
    assert keymap.read(path) == DEFAULTS | {"hold": (hold,), "drop": drop}


def test_a_chosen_key_wins_over_a_usual_one_that_the_file_lists():
    keys = keymap.read(with_keys(keymap.template().replace('half_turn = ["v"]', 'half_turn = ["a"]')))
    assert (keys["half_turn"], keys["left"]) == (("a",), ("left",))


@pytest.mark.parametrize(("comment", "encoding"), [("ホールドは左手で押す", "shift_jis"), ("暂存用左手按", "gbk")])
def test_a_comment_in_an_asian_encoding(comment, encoding):
    assert keymap.read(with_keys(f'# {comment}\nhold = "k"\n', encoding))["hold"] == ("k",)


@pytest.mark.parametrize("name", ["全消测试", "开局定式：T旋双消"])
def test_a_scenarios_name_in_gbk(capsys, tmp_path, name):
    (tmp_path / "it.json").write_bytes(f'{{"name": "{name}", "inputs": ["hard"]}}'.encode("gbk"))
    assert json_of(capsys, "run", tmp_path / "it.json")["name"] == name


@pytest.mark.parametrize("has_releases", [False, True])
def test_a_key_that_the_terminal_never_reports_has_a_stand_in(has_releases, monkeypatch):
    monkeypatch.setattr("sys.platform", "linux")
    with_keys('hold = "left_shift"')
    desk = Desk()
    desk.session.handle(Keyboard(has_releases), 0)
    game = playing(desk)
    desk.send("c")
    assert game.may_hold == has_releases == ("doesn't report left_shift, so hold is on C" not in desk.text)


def test_handling_has_its_usual_names_both_units_and_a_well():
    desk = Desk()
    desk.click("OPTIONS")
    assert re.search(r"(?s)DAS.*10 TICKS, 167 MS.*ARR.*2 TICKS, 33 MS.*SDF.*x20, 50 MS", desk.text)
    desk.click("TRY THESE")
    desk.send(",,\r." + " " * 30)
    assert desk.game.setup.handling == (8, 3, 20) and not desk.game.over and "8 TICKS, 133 MS" in desk.text
    desk.send("\x1b")
    assert "3 TICKS, 50 MS" in desk.text and not desk.app.journal.keys("game")


def test_a_pauses_options_say_which_wait_for_the_next_game():
    desk = Desk()
    playing(desk)
    desk.send("p")
    desk.click("OPTIONS")
    assert "FROM THE NEXT GAME" in desk.text


def test_two_friends_meet_from_their_titles(monkeypatch):
    monkeypatch.setattr(friend_menus, "EVERYWHERE", "127.0.0.1")
    host, guest = Desk(), Desk(SharedStore(saves_file()))
    host.click("PLAY A FRIEND", "HOST")
    address, code = host.screen.headlines
    assert "▀" in host.text and code in host.text
    guest.click("PLAY A FRIEND", "JOIN")
    guest.send(f"{address} AAAAAA\r")
    guest.until(lambda: host.wait() or "isn't the code" in guest.text)
    guest.send("\x7f" * 6 + code.lower() + "\r")
    guest.until(lambda: host.wait() or isinstance(guest.screen, Lobby))
    assert isinstance(host.screen, Lobby)
    guest.click("TITLE")
    host.until(lambda: "HAS LEFT" in host.text)
    host.click("TITLE")
    again = Desk(SharedStore(saves_file()))
    again.click("PLAY A FRIEND", "JOIN")
    assert address in again.text and again.screen.cursor == 1


def test_kept_games_can_be_told_apart_and_ended(capsys):
    desk = Desk(SharedStore(saves_file()))
    for seconds in (1, 2, 3):
        playing(desk, mode="practice")
        desk.wait(60 * seconds)
        desk.send(" p")
        desk.click("QUIT", "KEEP FOR LATER")
    desk.click("CONTINUE")
    assert re.findall(r"PRACTICE +(0:0\d)  20\d\d-", desk.text) == ["0:03", "0:02", "0:01"]
    desk.click("END A GAME", "0:02")
    assert (
        re.findall(r"PRACTICE +(0:0\d)", desk.text) == ["0:03", "0:01"]
        and len(json_of(capsys, "history", "--json")) == 1
    )


def test_quitting_before_the_first_piece_leaves_no_lock(home):
    desk = Desk(SharedStore(saves_file()))
    playing(desk, mode="marathon")
    desk.app.close()
    assert not list(home.glob(".playing*"))


def test_the_bar_has_only_what_can_be_done():
    desk = Desk()
    assert bar(desk) == ["Start", "Quit"]
    desk.click("OPTIONS")
    assert bar(desk) == ["Quit"]
    playing(desk)
    assert bar(desk) == ["Pause", "Restart", "Quit"]
    desk.send("p")
    assert bar(desk) == ["Start", "Restart", "Quit"]
    desk.send("\t")
    desk.click("Tab: terminal view")
    assert "PAUSED" in desk.text


def test_no_figure_or_key_means_nothing():
    desk = Desk()
    for rules in ("tall", "wide"):
        playing(desk, rules, "endless")
        assert not re.search("SPINS|COMBO", desk.text)
    playing(desk)
    assert "SPINS" in desk.text and re.findall(r"turn \w+", desk.text) == ["turn right", "turn left", "turn 180"]
    desk.app.show_title()
    desk.click("GAMES", "PUZZLES", "CLEARS", "PLAY")
    assert "undo" in desk.text and not re.search("SCORE|LEVEL|PIECES/S|FOURS|SPINS", desk.text)


@pytest.mark.parametrize(("rules", "lines"), [("tall", 17), ("wide", 20)])
def test_a_tall_well_has_cells_two_columns_wide_at_80_by_24(rules, lines):
    desk = Desk()
    game = playing(desk, rules, "endless")
    desk.send(" ")
    frame = desk.session.next_frame((80, 24), Style(TRUE_COLOUR, True))
    box, _ = frame.well
    assert (box.width, box.height) == (2 * game.well.width, lines)
    floor = [frame._rows[box.bottom - 1][box.x + 2 * x].ink not in (WELL, WELL_CHEQUER) for x in range(game.well.width)]
    assert floor == [game.well.is_solid(x, 0) for x in range(game.well.width)]
