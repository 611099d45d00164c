"""What a game tells those who watch it: events for the sound, versions for the views, and counts for the results."""

import pytest

from core import controls
from core import game as events
from core.position import Position
from tests.core.test_training_modes import begun, tap, wait
from tests.helpers import game_after

SINGLE = "#......... ###....###"
FOUR = "#......... " + "#########. " * 4
T_SLOT = "##........ #@@@###### ##@#######"
TO_THE_WALL = "cw right right right right hard"


@pytest.mark.parametrize(
    ("inputs", "keys", "heard"),
    [
        ("left", {}, events.SHIFTED),
        ("cw", {}, events.TURNED),
        ("hold", {}, events.HELD),
        ("hard", {}, events.DROPPED | events.LOCKED),
        ("hard", {"field": SINGLE}, events.DROPPED | events.LOCKED | events.CLEARED),
    ],
)
def test_each_move_has_its_event(inputs, keys, heard):
    assert game_after(inputs, queue="I", **keys).events == heard


@pytest.mark.parametrize(("inputs", "field"), [(TO_THE_WALL, FOUR), ("hard", "###....###")], ids=["four", "perfect"])
def test_a_fine_clear_has_the_greater_event(inputs, field):
    assert game_after(inputs, field, queue="I").events & (events.EXCELLED | events.CLEARED) == events.EXCELLED


def test_finesse_refuses_aloud_and_its_advice_goes_with_the_next_good_placement():
    game = game_after("left right hard", mode="finesse", queue="O")
    assert game.events & events.REFUSED and game.mode.advice
    tap(game, controls.HARD)
    assert game.pieces == 1 and not game.mode.advice


def test_fours_and_spins_are_counted_and_other_clears_arent():
    games = [game_after(TO_THE_WALL, FOUR, queue="I"), game_after("hard", SINGLE, queue="I")]
    games.append(game_after("cw ccw hard", T_SLOT, at="2", queue="T"))
    assert [(game.lines, game.fours, game.spins) for game in games] == [(4, 1, 0), (1, 0, 0), (2, 0, 1)]


def test_the_longest_combo_outlasts_a_shorter_one():
    field = "#......... " + "###....### " * 3
    game = game_after("hard next hard next left left left hard next hard next", field, queue="IIOI")
    assert (game.lines, game.streak, game.longest_combo) == (3, 1, 1)


@pytest.mark.parametrize(
    "change",
    [
        lambda game: game.hold(),
        lambda game: game.hard_drop(),
        lambda game: game.end(True),
        lambda game: game.add_garbage(1, 0),
    ],
    ids=["hold", "lock", "end", "garbage"],
)
def test_a_change_that_views_show_raises_the_games_version(change):
    game = game_after()
    version = game.version
    change(game)
    assert game.version > version


@pytest.mark.parametrize("change", [lambda game: game.hard_drop(), lambda game: game.add_garbage(1, 0)])
def test_a_change_of_the_stack_raises_the_wells_version(change):
    game = game_after()
    version = game.well.version
    change(game)
    assert game.well.version > version


def test_a_restore_leaves_no_ending_event_or_lock_behind():
    game = game_after(field=SINGLE, queue="I")
    start = Position.of(game)
    game.hard_drop()
    game.end(True)
    start.restore(game)
    assert (game.over, game.won, game.events, game.lock.lines) == (False, False, 0, 0)


def test_no_move_acts_while_rows_flash():
    game = begun("endless", SINGLE, "I")
    tap(game, controls.HARD)
    game.take_events()
    before = game.score, game.pieces, game.piece.x, game.piece.y, list(game.well.rows), 0
    for move in (game.soft_drop, game.hard_drop, game.hold, game.begin, lambda: game.step_down(False)):
        move()
    assert not game.shift(1) and not game.piece.in_play
    assert (game.score, game.pieces, game.piece.x, game.piece.y, game.well.rows, game.events) == before
    wait(game, 12)
    assert game.piece.in_play
