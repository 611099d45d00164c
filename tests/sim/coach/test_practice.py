"""Setting up a position, redo, restart, hints, and what the terminal tells after a fault or a match."""

import re

import pytest

from core.app import screens
from core.catalog import Setup
from sim.board.own_puzzles import puzzles_from
from sim.coach.board import Board
from sim.files.fumen.codec import encode
from sim.files.fumen.games import position_from_fumen
from sim.files.fumen.pages import Page, Piece
from sim.files.report import drawn, held_kind, previews
from sim.library.game import new_game
from tests.helpers import command, json_of
from tests.sim.desk import Desk
from tests.sim.terminal import Terminal

CORNER = encode([Page(("L.........", "LLL......."), comment="#Q=[S](J)ZT")])


def practising(fumen=None, rules="modern", seed=None):
    desk = Desk()
    if fumen:
        position = position_from_fumen(fumen, None, Setup(rules, "practice"))
        desk.app.open(screens.practice_game, position.setup, position.snapshot)
    else:
        desk.app.play(rules, "practice", None, seed)
    desk.counted_in()
    return desk


def field(game):
    return drawn(game.well.rows[: game.well.top], game.well.width)


def pieces(game):
    return f"[{held_kind(game) or ''}]{game.piece.shape.kind}{previews(game)}"


def test_the_keys_paint_and_type_a_position():
    desk = practising()
    desk.send("e d d\x1b[A u" + "tisx\x7fz" + "cl" + "\r")
    assert field(desk.game) == ["##........"] and pieces(desk.game).startswith("[L]TIZ")


def test_the_mouse_paints_drags_and_erases():
    desk = practising()
    for x, how in (
        (0, {}),
        (1, {"is_drag": True}),
        (2, {"is_drag": True}),
        (0, {"is_drag": True}),
        (1, {}),
        (5, {"is_right": True}),
    ):
        desk.click_cell(x, 0, **how)
    desk.send("uuyy\r")
    assert field(desk.game) == ["#.#......."]


def test_leaving_the_editor_changes_nothing():
    desk = practising(CORNER)
    play = desk.screen
    desk.send("er\x1b")
    assert desk.screen is play and field(desk.game) == ["#.........", "###......."]


def test_mirror_swaps_the_pieces_too():
    desk = practising(CORNER)
    desk.send("m")
    assert Board.of(desk.game).rows[-2:] == (".........J", ".......JJJ") and pieces(desk.game).startswith("[Z]LST")


def test_a_pasted_fumen_opens_in_the_editor_and_other_text_is_refused():
    desk = practising()
    desk.send("\x1b[200~ xz \x1b[31m\x1b[201~")
    assert "no v115@" in desk.text and desk.game.presses == 0
    desk.send(f"\x1b[200~https://fumen.zui.jp/?{CORNER}#2:2\x1b[201~\r")
    assert field(desk.game) == ["#.........", "###......."] and pieces(desk.game).startswith("[S]JZT")
    assert "#2:2 is ignored" in desk.host.warnings[-1]


@pytest.mark.parametrize("rules", ["classic", "wide", "tall", "plain"])
def test_any_rules_can_be_edited(rules):
    desk = practising(rules=rules)
    desk.send("ea cto")
    assert "EDIT" in desk.text
    desk.send("m\r")
    assert field(desk.game)[0].startswith("#.") and desk.game.piece.shape.kind == "T"


def test_redo_goes_forward_until_another_piece_locks():
    desk = practising()
    desk.send("aaaa dddd ")
    rows = field(desk.game)
    desk.send("uuyyy")
    assert field(desk.game) == rows
    desk.send("uu y")
    assert desk.game.pieces == 1


@pytest.mark.parametrize(("fumen", "is_afresh"), [(None, True), (CORNER, False)])
def test_restart_deals_afresh_or_the_same(fumen, is_afresh):
    desk = practising(fumen)
    for _ in range(2):
        deals, start = set(), field(desk.game)
        for _ in range(4):
            desk.send(" r")
            deals.add(pieces(desk.counted_in()))
            assert field(desk.game) == start
        assert (len(deals) > 1) == is_afresh
        desk.send("p")
        desk.click("RESTART DEALS", "RESUME")
        is_afresh = not is_afresh


def test_the_command_line_gives_the_queue_and_the_hold():
    with Terminal("practice", "--queue", "[s] t, i") as terminal:
        terminal.playing()
        terminal.send("e")
        terminal.until(r"(?s)TI\w+_.*HOLD +S")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["TX"], "letters from"), (["T" * 5001], "5,000"), (["[S]T", "--rules", "classic"], "no hold")],
)
def test_a_bad_queue_is_refused(capsys, arguments, cause):
    status, _, err = command(capsys, "practice", "--queue", *arguments)
    assert status == 2 and cause in err


def test_the_hint_follows_the_solver_to_a_perfect_clear():
    desk = practising(encode([Page(("XXXXX....X", "XXXXXX...X", "XXXXXXX..X", "XXXXXX...X"), comment="#Q=[](T)ISZ")]))
    while desk.game.well.top:
        desk.send("h")
        desk.wait()
        desk.place(desk.session._window.hint)
    assert desk.game.pieces == 3


def test_a_hints_word_hold_lasts_as_long_as_it_applies():
    desk = practising(encode([Page(("XXXXXX....",), comment="#Q=[I](S)ZSZSZ")]))
    desk.send("h")
    desk.wait(600)
    assert desk.screen.message == "HOLD" and "▒" in desk.text
    desk.send("c")
    desk.wait(5)
    assert desk.screen.message == "" and "▒" in desk.text


def test_finesse_marks_the_place_and_says_the_presses_in_words():
    desk = Desk()
    desk.app.play("modern", "finesse", None, 1)
    desk.counted_in()
    desk.send("dadaaaaaa ")
    desk.wait()
    assert "TRY FAR LEFT" in desk.text and "EXTRA KEYS" in desk.text and desk.text.splitlines()[20][30:32] == "▒▒"
    assert "<" not in desk.text and desk.text.count("HOLD") == 1


def test_a_matchs_results_have_both_sides_and_the_tally():
    desk = Desk()
    for losses in (1, 2):
        desk.app.play("modern", "versus-easy", None, 1)
        game = desk.counted_in()
        game.add_garbage(2, 0)
        game.well.remove_rows(0, 0b101)
        while not game.over:
            desk.send(" ")
        desk.wait(80)
        assert re.search(
            rf"(?s)YOU +RIVAL.*PIECES/S.*ATTACK +0 +0.*GARBAGE CLEARED +1 +0.*WINS +0 +{losses}", desk.text
        )


def test_a_puzzles_page_gives_no_verdict():
    desk = Desk()
    desk.click("GAMES", "PUZZLES", "CLEARS")
    assert "NEW PUZZLE" in desk.text and "SOLVED" not in desk.text


def test_a_full_row_of_a_fumen_has_one_reading(capsys, tmp_path):
    fumen = encode([Page(("XXXXXX....", "XXXXXXXXXX"), comment="#Q=[](I)")])
    assert field(practising(fumen).game) == new_game(fumen=fumen).field == ["######...."]
    assert json_of(capsys, "solve", fumen, "--json")["field"] == ["######...."]
    (tmp_path / "puzzles").write_text(fumen)
    assert puzzles_from(tmp_path / "puzzles")[0].endswith(b" I\n######....\n")


@pytest.mark.parametrize(("ending", "warns"), [("#2:2", True), ("#2", True), ("#english.js", False), ("", False)])
def test_a_page_in_a_link_is_never_ignored_in_silence(capsys, ending, warns):
    link = f"https://harddrop.com/fumen/?{encode([Page(('XXXXXX....',))] * 2)}{ending}"
    assert ("is ignored" in command(capsys, "solve", link, "--queue", "I")[2]) == warns
    assert not command(capsys, "solve", link, "--queue", "I", "--page", 2)[2]


def test_solve_tells_of_the_pages_own_piece_and_can_lock_it(capsys):
    fumen = encode([Page(("XX........",), Piece("I", "0", ((2, 0), (3, 0), (4, 0), (5, 0))))])
    status, _, err = command(capsys, "solve", fumen, "--queue", "I")
    assert status == 1 and "own I is left out" in err and "--lock" in err
    assert json_of(capsys, "solve", fumen, "--queue", "I", "--lock", "--json")["field"] == ["######...."]
