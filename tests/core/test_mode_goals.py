"""What the modes count, and when they end."""

import pytest

from core import gauges
from core.catalog import Setup
from core.controls import CW, HARD, HOLD, LEFT, RIGHT, UNDO
from core.game import NOTHING_HELD
from core.modes import match, puzzle
from core.recorder import Recorder
from tests.core.test_training_modes import begun, tap, wait
from tests.helpers import game_after

TWO_SINGLES = "#......... ###....### ###....###"
DOUBLE = "#......... ####..#### ####..####"


def dropped(game, pieces):
    for _ in range(pieces):
        tap(game, HARD)
        wait(game, 12)
    return game


@pytest.mark.parametrize(
    ("goal", "count", "field", "queue", "solved"),
    [
        (puzzle.CLEAR_LINES, 2, TWO_SINGLES, "II", True),
        (puzzle.CLEAR_LINES, 3, TWO_SINGLES, "II", False),
        (puzzle.CLEAR_AT_ONCE, 2, TWO_SINGLES, "II", False),
        (puzzle.CLEAR_AT_ONCE, 2, DOUBLE, "O", True),
        (puzzle.T_SPIN, 2, DOUBLE, "O", False),
        (puzzle.COMBO, 1, TWO_SINGLES, "II", True),
        (puzzle.COMBO, 2, TWO_SINGLES, "II", False),
        (puzzle.PERFECT_CLEAR, 1, DOUBLE, "O", False),
        (puzzle.PERFECT_CLEAR, 1, "###....###", "I", True),
    ],
)
def test_a_puzzle_ends_with_its_pieces_and_is_won_only_by_its_goal(goal, count, field, queue, solved):
    game = dropped(begun("puzzle", field, queue, goal=goal, count=count, pieces=len(queue)), len(queue))
    assert (game.over, game.won) == (True, solved)


def test_a_puzzle_that_is_solved_early_ends_there():
    game = dropped(begun("puzzle", DOUBLE, "OII", count=2, pieces=3), 1)
    assert game.won and [game.mode.read(gauge) for gauge in (gauges.LEFT, gauges.TIME)] == [2, 0]


@pytest.mark.parametrize(("pieces", "shown"), [(1, 0), (3, 2), (9, 5)])
def test_a_puzzle_previews_only_its_own_pieces(pieces, shown):
    assert begun("puzzle", pieces=pieces).mode.previews() == shown


@pytest.mark.parametrize(("hold", "pieces", "holds"), [(0, 2, False), (1, 2, True), (1, 1, False)])
def test_a_puzzle_holds_only_if_it_may_and_has_another_piece(hold, pieces, holds):
    game = begun("puzzle", hold=hold, pieces=pieces)
    tap(game, HOLD)
    assert (game.held != NOTHING_HELD) == holds


def test_a_combo_game_from_a_position_adds_no_residue():
    assert [row for row in begun("combo", "###.").well.rows if row] == [0b0111]


@pytest.mark.parametrize(("seconds", "time"), [(0, 30), (2, 90)])
def test_a_custom_games_clock_counts_down_only_to_a_limit(seconds, time):
    game = dropped(begun("custom", seconds=seconds), 1)
    wait(game, 18)
    assert [game.mode.read(gauge) for gauge in (gauges.TIME, gauges.LINES, gauges.PIECES)] == [time, 0, 1]


def test_survivals_floor_never_rises_more_than_twice_a_second():
    game = begun("survival")
    game.mode.risen = 100
    assert game.mode.rise_ticks() == 30


def test_a_split_is_the_tick_at_which_it_was_first_reached():
    game = begun("sprint", TWO_SINGLES, "II")
    game.lines = 9
    wait(game, 5)
    dropped(game, 2)
    assert game.lines == 11 and game.mode.splits == [5, 0, 0, 0]


def test_sprint_counts_each_pieces_own_presses_and_no_soft_drop():
    game = game_after("left soft soft hard right hard left right hard", mode="sprint", queue="OOO")
    assert [game.mode.read(gauge) for gauge in (gauges.FAULTS, gauges.LEFT)] == [1, 40]


def test_a_press_while_rows_flash_is_no_fault():
    assert game_after("hard left left right next hard", TWO_SINGLES, mode="sprint", queue="II").mode.faults == 0


@pytest.mark.parametrize("way", [LEFT, RIGHT])
@pytest.mark.parametrize(("taps", "faults"), [(0, 1), (1, 0)])
def test_where_keys_come_as_taps_a_run_to_the_wall_is_one_press(way, taps, faults):
    game = begun("sprint", queue="O", taps=taps)
    tap(game, way, way, way, way, HARD)
    assert game.mode.faults == faults


def test_a_ring_of_undos_goes_back_no_further_than_the_game():
    game = dropped(begun("practice", undo_depth=5), 1)
    tap(game, CW)
    game.signal(UNDO)
    assert game.pieces == 0 and not game.mode.can_undo()


def test_a_flood_of_garbage_crosses_in_signals_that_a_replay_can_hold():
    side, rival = (Recorder(match.new_side(Setup(mode="match")), bytearray(99)) for _ in range(2))
    match.referee(side)
    match.pair(side, rival)
    rival.game.mode.sent = match.MOST_ROWS + 5
    taken = []
    for _ in range(3):
        match.referee(side)
        taken.append(side.game.mode.incoming)
    assert taken == [match.MOST_ROWS, match.MOST_ROWS + 5, match.MOST_ROWS + 5]
