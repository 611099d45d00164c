"""Each opener does what it is known for, and a drill judges every piece."""

from itertools import islice
from random import Random

import pytest

from core.saves.journal import Store
from core.shapes import KINDS
from sim.coach import drills
from sim.coach.records import record_of
from sim.files.fumen.codec import encode
from sim.files.fumen.games import pages_from
from sim.files.fumen.pages import Page
from sim.library.search.placements import placements
from sim.terminal.coach.drill_play import DrillPlay
from tests.helpers import command
from tests.sim.coach.test_review import bots_game
from tests.sim.desk import Desk
from tests.sim.terminal import Terminal

DOUBLE, SINGLE = [("full", 2)], [("full", 1)]
CLEARS = {"tki": DOUBLE, "mko": DOUBLE, "dt-cannon": [*DOUBLE, ("full", 3)], "albatross": DOUBLE, "pelican": DOUBLE}
CLEARS |= {"hachispin": SINGLE, "sdpc": SINGLE, "std": SINGLE}


def at(drill, store=None):
    desk = Desk(store)
    drill = drills.named(drill, Random(1)) if isinstance(drill, str) else drill
    desk.app.show(DrillPlay(desk.app, drill, desk.app.show_title))
    return desk


def finish(desk):
    """Play one try through the keys. Returns its clears."""
    play, locks = desk.screen, []
    while not play.current.is_done:
        desk.wait(3)
        locks.append(desk.place(play.current.hint(play.game).cells))
        assert not play.fault
    desk.until(lambda: desk.screen is not play)
    return [lock for lock in locks if lock[1]], play.game


@pytest.mark.parametrize("name", drills.NAMES)
def test_each_deal_can_be_played_to_what_the_drill_is_known_for(name):
    desk = at(name)
    for _ in range(6):
        clears, game = finish(desk)
        assert clears == CLEARS[name] if name in CLEARS else game.lock.perfect and game.lines <= 4
    assert record_of(desk.app.journal, name).streak == 6


@pytest.mark.parametrize("name", drills.OPENERS)
def test_an_opener_gets_real_bags_and_its_mirror(name):
    tries = list(islice(drills.named(name, Random(2)).tries, 20))
    assert all(sorted(each.queue[:7]) == sorted(KINDS) for each in tries)
    assert len({each.queue for each in tries}) == 20 and len({tuple(sorted(each.outline())) for each in tries}) == 2


def test_a_wrong_piece_is_told_taken_back_and_ends_the_streak():
    desk = at("tki", store := Store())
    finish(desk)
    best = record_of(desk.app.journal, "tki").best_ticks
    kind = desk.game.piece.shape.kind
    desk.send("cxddddd ")
    assert "NOT THERE" in desk.text and (desk.game.well.top, desk.game.piece.shape.kind, desk.game.held) == (
        0,
        kind,
        -1,
    )
    finish(desk)
    again = Desk(store)
    assert record_of(again.app.journal, "tki")[:3] == (0, 1, best) and best > 0 and not again.app.journal.keys("game")
    again.click("DRILLS")
    assert "x0  0:00" in again.text


def test_a_right_place_that_blocks_the_rest_is_refused():
    page = Page(("IIII......", "X.OOX.....", "X.OOX....."))
    drill = drills.from_fumen([page], Random(1))
    desk = at(drill._replace(tries=(each for each in drill.tries if each.queue[:2] == "IO")))
    desk.place(((0, 2), (1, 2), (2, 2), (3, 2)))
    assert "NOT YET" in desk.text and not desk.game.pieces


def test_the_outline_can_be_hidden_and_stays_so():
    desk = at("tki")
    assert "jj" in desk.text or "ll" in desk.text
    desk.send("or")
    assert "oo" not in desk.text
    desk.send("h")
    assert "▒" in desk.text


def test_a_piece_that_leaves_no_perfect_clear_is_taken_back():
    desk = at("pc")
    desk.place(desk.screen.current.hint(desk.game).cells)
    tallest = max(placements(desk.game), key=lambda each: max(y for _, y in each.cells))
    assert max(y for _, y in tallest.cells) >= 4
    desk.place(tallest.cells)
    assert desk.screen.fault == "no-clear-left" and desk.game.pieces == 1


def test_a_whole_game_as_fumen_goes_on_through_its_clears(capsys, tmp_path):
    game = bots_game(3, 45)
    (tmp_path / "game.pmr").write_text(game.replay())
    fumen = command(capsys, "replay", tmp_path / "game.pmr", "--fumen")[1]
    _, played = finish(at(drills.from_fumen(pages_from(fumen, None), Random(1))))
    assert (played.pieces, played.lines) == (45, game.lines) and game.lines > 8


@pytest.mark.parametrize(
    ("rows", "pieces"),
    [("X..XX.X... XXXXXXXXXX XXXXXXXXXX", 6), ("OOOO...... OOOO......", 2), ("XXXXXXXXLL XXXXXXXXXL XXXXXXXXXL", 1)],
)
def test_other_kinds_of_picture(rows, pieces):
    assert finish(at(drills.from_fumen([Page(tuple(rows.split()))], Random(1))))[1].pieces == pieces


def test_pages_that_dont_follow_are_left_with_a_warning():
    with pytest.warns(UserWarning, match="ends after 1 of the pages"):
        drill = drills.from_fumen([Page(("IIII......",)), Page(("......IIII",))], Random(1))
    assert len(next(drill.tries).outline()) == 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("tkl", "one of tki, mko"),
        ("v115@!", "can't be part of a fumen"),
        (encode([Page(("TT........",))]), "nothing that whole pieces make"),
        (encode([Page(("IIII......", ".........."))]), "one floats"),
        ("v115@vhAAgH", "nothing that whole pieces make"),
    ],
)
def test_what_cant_be_drilled_is_refused_with_the_cause(capsys, text, cause):
    status, _, err = command(capsys, "drill", text)
    assert status == 2 and cause in err


def test_the_command_starts_a_drill_and_back_lists_the_others():
    with Terminal("drill", "DT Cannon") as terminal:
        terminal.until("BEST STREAK")
        terminal.send("\x1b")
        terminal.until("HACHISPIN")
