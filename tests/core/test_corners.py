"""The corners of the well, the controls and the recorder."""

import pytest

from core.controls import CHARGE, HARD, LEFT, SOFT
from core.recorder import Recorder
from core.replay.encoding import from_recorder
from core.replay.playback import Playback
from core.well import Well
from tests.core.test_training_modes import wait
from tests.helpers import drawn, game_after, piece_at

SHELF = """
    ####......
    .@@.......
    .@@.......
    ..........
    ..........
"""


def test_walls_and_floor_are_solid_and_the_sky_isnt():
    well = Well(4, 6)
    assert [well.is_solid(*cell) for cell in ((-1, 0), (4, 0), (0, -1), (0, 0), (3, 6))] == [1, 1, 1, 0, 0]


def test_under_a_shelf_a_piece_falls_to_the_floor_and_the_shelf_still_bears_the_next():
    game = game_after("hard left left left left hard", SHELF, queue="OO")
    rows = drawn(game)[-7:]
    assert [row[:4] for row in rows] == ["##..", "##..", "####", "....", "....", ".##.", ".##."]


def test_each_new_press_waits_the_whole_delay_before_it_repeats():
    assert piece_at("+left 9 -left +left 9", queue="O")[0] == 2


def test_a_new_press_of_down_waits_the_whole_delay_too():
    start = piece_at(rules="plain", queue="O")[1]
    assert piece_at("+soft 5 -soft +soft 5", rules="plain", queue="O")[1] == start - 2


def test_letting_go_of_soft_drop_slows_the_piece_again():
    assert piece_at("soft 20", queue="O") == piece_at("soft", queue="O")


def test_a_classic_key_stops_when_it_is_let_go():
    assert piece_at("left 40", rules="classic", queue="O")[0] == piece_at("left", rules="classic", queue="O")[0]


@pytest.mark.parametrize("rules", ["modern", "classic"])
def test_a_direction_that_was_held_through_the_countdown_repeats_in_the_first_tick(rules):
    game = game_after("+left", rules=rules, queue="O")
    x = game.piece.x
    game.signal(CHARGE)
    game.tick()
    assert game.piece.x == x - 1


def test_a_replay_keeps_a_long_pause_between_presses():
    game = game_after()
    recorder = Recorder(game, bytearray(20))
    wait(game, 700)
    recorder.press(HARD)
    playback = Playback(from_recorder(recorder))
    playback.finish()
    assert (playback.game.score, playback.game.well.rows) == (game.score, game.well.rows)


def test_a_recorder_says_when_its_buffer_has_run_over():
    recorder = Recorder(game_after(), bytearray(2))
    recorder.press(LEFT)
    recorder.release(LEFT)
    assert not recorder.outgrown()
    recorder.press(LEFT)
    assert recorder.outgrown() and recorder.size == 2


def test_nothing_is_recorded_after_the_end():
    recorder = Recorder(game_after(), bytearray(9))
    recorder.press(SOFT)
    recorder.game.end(False)
    recorder.release(SOFT)
    recorder.press(LEFT)
    assert recorder.size == 1
