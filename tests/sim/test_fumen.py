"""The fixtures are our own pages, as npm's tetris-fumen 1.1.3 writes and reads them."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.catalog import Setup
from core.replay.decoding import from_line
from sim.files.fumen.codec import MAX_PAGES, decode, encode
from sim.files.fumen.games import position_as_fumen, position_from_fumen, replay_as_fumen
from sim.files.fumen.pages import BadFumen, Page, Piece
from sim.files.scenario import BadScenario, play
from sim.library.game import new_game
from sim.views.painted_well import PaintedWell
from tests.helpers import ROOT, RULES

CASES = [json.loads(line) for line in (ROOT / "tests/fixtures/fumen.jsonl").read_text(encoding="utf-8").splitlines()]
BOARD = Page(("LL......XX", "LSS..OOXXX"), comment="#Q=[J](T)IZ")
TEXT = encode([BOARD._replace(piece=Piece("T", "2", ((2, 2), (3, 1), (3, 2), (4, 2)))), Page(("X" * 9 + ".",))])


def pages_of(case):
    pages = [Page(**page | {"rows": tuple(page["rows"])}) for page in case["pages"]]
    return [
        page._replace(piece=Piece(*page.piece[:2], tuple(map(tuple, page.piece[2])))) if page.piece else page
        for page in pages
    ]


def plain(rows):
    return ["".join("." if cell == "." else "#" for cell in row) for row in rows]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_both_directions(case):
    assert decode(case["fumen"]) == pages_of(case)
    if case["fumen"].startswith("v115"):
        assert encode(pages_of(case)) == case["fumen"]


@pytest.mark.parametrize(
    "pasted",
    ["  {}\n", "https://fumen.zui.jp/?{}", "https://example.org/fumen/#?d={}&screen=list", "<https://example.org/?{}>",
     "try “{}”.", "[look](https://example.org/?{}#top)", "\u200b{}\ufeff"],
)  # fmt: skip
def test_as_pasted(pasted):
    assert decode(pasted.format(TEXT)) == decode(TEXT)


def test_as_other_programs_alter_it():
    escaped = TEXT.replace("@", "%40").replace("?", "%3F").replace("+", "%2B").replace("/", "%2F")
    for text in (escaped, TEXT.replace("?", "\r\n"), TEXT.replace("?", ""), "D" + TEXT[1:], TEXT.replace("@", "＠")):
        assert text != TEXT and decode(text) == decode(TEXT)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "it is empty"),
        ("hello", "no v115@"),
        ("https://example.org/abc", "short link"),
        ("v095@vhAAgH", "version 95"),
        ("v115@", "page 1 is cut short"),
        (TEXT[:-2], "page 2 is cut short"),
        ("v115@vh\x1b[2JAAgH", r"character 8, '\x1b'"),
        ("v115@vhAAgH v115@vhAAgH", "more than one"),
        ("v115@vhAAgH nice one", "if words follow the fumen, leave them out"),
        ("v115@////AgH", "damaged board"),
        ("v115@vDAgH", "damaged board"),
        ("v115@vhARAA", "piece outside the board"),
        ("v115@" + "A" * 10**6, "too long"),
        ("v115@" + ("vh/" + "AAA" * 64) * (MAX_PAGES // 64 + 1), "too many pages"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_bad_text_gets_its_cause(text, cause):
    with pytest.raises(BadFumen) as raised:
        decode(text)
    assert cause in str(raised.value) and str(raised.value).isprintable()


@settings(max_examples=100)
@given(st.integers(5, len(TEXT) - 1), st.text("AZaz09+/?%", max_size=3))
def test_damage_gives_sound_pages_or_a_refusal(at, typed):
    try:
        pages = decode(TEXT[:at] + typed + TEXT[at + 1 :])
    except BadFumen:
        return
    assert all(len(row) == 10 for page in pages for row in page.rows) and max(len(page.rows) for page in pages) <= 23


def test_a_scenario_takes_the_board_and_the_quiz():
    result = play({"fumen": TEXT})[1]
    assert (result["field"], result["hold"], result["piece"]["kind"]) == (plain(BOARD.rows), "J", "T")
    assert result["next"].startswith("IZ")
    assert new_game(fumen=TEXT, page=2).field == ["#########."]
    assert new_game(fumen=TEXT, queue="O").piece.kind == "O"
    assert new_game("classic", fumen=TEXT).hold is None


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"fumen": TEXT, "page": 0}, "page: there is no page 0; the fumen has pages 1 to 2"),
        ({"fumen": TEXT, "page": 3}, "page: there is no page 3"),
        ({"page": 1}, "page: .* there is no fumen"),
        ({"fumen": TEXT, "field": []}, "fumen: it gives the field"),
        ({"fumen": TEXT, "rules": "wide"}, "fumen: a fumen's board is 10 wide"),
        ({"fumen": encode([Page(("X" + "." * 9,) * 23)]), "rules": "plain"}, "fumen: its 23 rows"),
        ({"fumen": "v115@v"}, "fumen: page 1 is cut short"),
    ],
)
def test_a_scenario_names_the_key(keys, message):
    with pytest.raises(BadScenario, match=message):
        play(keys)


def test_a_position_comes_back_with_its_colours_and_pieces():
    game = position_from_fumen(TEXT, None, Setup("modern", "practice")).new_game(PaintedWell)
    [page] = decode(position_as_fumen(game))
    assert page.rows == BOARD.rows and page.comment.startswith(BOARD.comment)


@pytest.mark.parametrize("keys", [{"rules": rules} for rules in RULES if rules != "wide"] + [{"mode": "dig"}], ids=str)
def test_a_replay_has_a_page_for_each_lock(keys):
    game, fields = new_game(**keys), []
    for _ in range(25):
        fields.append(game.field)
        game.place(min(game.placements(), key=lambda placement: sum(y for _, y in placement.cells)))
    pages = decode(replay_as_fumen(from_line(game.replay())))
    assert [plain(page.rows) for page in pages] == [*fields, game.field]
    assert [page.piece.cells for page in pages[:-1]] == [lock.cells for lock in game.locks]


def test_what_was_undone_is_left_out_and_a_narrow_well_is_filled_out():
    game = new_game(mode="practice", settings={"width": 4}, queue="OT", inputs=["hard", "hard", "undo"])
    first, last = decode(replay_as_fumen(from_line(game.replay())))
    assert first.piece.kind == "O" and last.rows[-3:] == ("....XXXXXX", ".OO.XXXXXX", ".OO.XXXXXX")


def test_a_wide_well_is_refused():
    with pytest.raises(BadFumen, match="10 wide"):
        new_game("wide").fumen()
