"""Modern: spawning, falling, auto-repeat, locking and hold."""

import pytest

from core import controls
from core.catalog import Setup
from core.game import Game
from tests.helpers import drawn, fall_ticks, game_after, piece_at, result

ON_FLOOR = "....@..... ...@@@...."


@pytest.mark.parametrize(
    ("kind", "rows"),
    [
        ("I", ["...@@@@..."]),
        ("O", ["....@@....", "....@@...."]),
        ("T", ["....@.....", "...@@@...."]),
        ("S", ["....@@....", "...@@....."]),
        ("Z", ["...@@.....", "....@@...."]),
        ("J", ["...@......", "...@@@...."]),
        ("L", [".....@....", "...@@@...."]),
    ],
)
def test_a_piece_spawns_and_goes_down_one_row(kind, rows):
    assert drawn(game_after(queue=kind)) == rows + [".........."] * 19


def test_it_stays_on_row_20_if_the_row_below_is_taken():
    assert piece_at(field="....#..... " * 20, queue="T") == (3, 20)


def test_o_never_moves():
    assert piece_at("cw half ccw ccw", queue="O") == (4, 19)


@pytest.mark.parametrize("level", range(1, 20))
def test_each_row_falls_on_the_nearest_tick_with_no_drift(level):
    game = game_after(queue="T")
    game.set_level(level)
    ticks_a_row = 60 * (0.8 - 0.007 * (level - 1)) ** (level - 1)
    assert fall_ticks(game, 19) == [max(1, round(row * ticks_a_row)) for row in range(1, 20)]


def test_from_level_20_a_piece_is_always_on_the_ground():
    game = game_after(field="#####..... #####.....", queue="OT")
    game.set_level(20)
    game.press(controls.HOLD)
    assert (game.piece.x, game.piece.y) == (3, 2)
    game.press(controls.RIGHT)
    game.press(controls.RIGHT)
    assert (game.piece.x, game.piece.y) == (5, 0)


def test_soft_drop_is_a_row_at_once_then_twenty_times_as_fast_and_never_locks():
    assert [piece_at(f"+soft {ticks}")[1] for ticks in (0, 2, 3, 6)] == [18, 18, 17, 16]
    landed = result("+soft 54 -soft soft soft +soft 29")
    assert (landed["locks"], landed["score"]) == ([], 19)


def test_hard_drop_pays_two_a_row():
    assert result("hard", queue="T")["score"] == 38


def test_auto_repeat_is_ten_ticks_then_every_two():
    assert [piece_at(f"+right {ticks}", queue="T")[0] for ticks in (0, 9, 10, 11, 12, 14)] == [4, 4, 5, 5, 6, 7]


def test_the_newest_direction_wins_and_the_held_one_resumes():
    assert piece_at("+left 10 +right 9", queue="T")[0] == 2
    assert piece_at("+left 10 +right 9 -right 1", queue="T")[0] == 1
    assert piece_at("+left 10 right 4", queue="T")[0] == 0


def test_turning_doesnt_interrupt_a_repeat():
    assert piece_at("+left 5 cw ccw 7", queue="T")[0] == 0


def test_instant_handling_goes_to_the_wall_and_the_floor():
    game = Game(Setup(handling=(3, 0, 0)))
    game.begin()
    game.press(controls.LEFT)
    game.press(controls.SOFT)
    game.tick()
    assert game.piece.y == 0
    game.tick()
    game.tick()
    assert game.piece.x == 0


def test_presses_act_in_order():
    after = result("hard left", queue="OO")
    assert after["field"] == ["....##....", "....##...."]
    assert after["piece"]["cells"][0] == [3, 19]


def locks(inputs, field=ON_FLOOR, queue="T", **keys):
    return len(result(inputs, field, queue=queue, **keys)["locks"])


def test_a_piece_locks_30_ticks_after_contact():
    one_row_up = ON_FLOOR + " .........."
    assert (locks("29"), locks("30")) == (0, 1)
    assert (locks("89", one_row_up), locks("90", one_row_up)) == (0, 1)


def test_only_a_move_that_succeeds_restarts_the_delay():
    assert (locks("20 left 29"), locks("20 left 30")) == (0, 1)
    assert locks("20 left 10", ".@........ @@@.......") == 1
    assert locks("20 cw 29", "....@@.... ....@@....", "O") == 0


def test_a_repeated_shift_gets_the_full_delay_too():
    assert (locks("+right 10 -right 29"), locks("+right 10 -right 30")) == (0, 1)


def test_the_fifteenth_move_gets_its_delay_and_the_sixteenth_locks():
    fifteen = "left right " * 7 + "left "
    assert (locks(fifteen + "29"), locks(fifteen + "30"), locks(fifteen + "right")) == (0, 1, 1)


def test_a_piece_never_locks_in_the_air_and_a_new_lowest_row_refills_the_count():
    ledge = "...@@..... ...@@..... #####..... #####....."
    over_the_edge = "left right " * 7 + "right right "
    assert locks(over_the_edge + "119", ledge, "O") == 0
    assert locks(over_the_edge + "soft soft " + "right left " * 7, ledge, "O") == 0


def test_sliding_over_a_gap_cant_stall_for_ever():
    assert locks("right 1 left 1 " * 16, "....@@.... ....@@.... #####.....", "O") == 1


def test_hard_drop_is_ignored_for_six_ticks_after_a_piece_locks_by_itself():
    assert (locks("30 5 hard"), locks("30 6 hard"), locks("hard hard")) == (1, 2, 2)


def test_hold_works_once_a_piece_and_brings_it_back_as_it_spawned():
    once = result("cw left hold hold", queue="TIO")
    assert (once["hold"], once["piece"]["kind"]) == ("T", "I")
    back = result("cw left hold hard hold", queue="TIO")
    assert (back["hold"], back["piece"]) == ("O", result(queue="T")["piece"])


SINGLE = {"field": "###....###", "queue": "ITL"}


def test_a_clear_flashes_for_12_ticks():
    assert result("hard 11", **SINGLE)["piece"] is None
    assert result("hard next", **SINGLE)["ticks"] == 12


def test_a_turn_and_a_hold_are_kept_through_the_flash():
    after = result("hard cw hold hard next", **SINGLE)
    assert (after["hold"], after["piece"]["kind"], after["piece"]["state"], len(after["locks"])) == ("T", "L", "R", 1)


def test_auto_repeat_charges_through_the_flash():
    assert piece_at("hard +left next 1", **SINGLE)[0] == 2


def test_the_game_ends_when_a_spawn_overlaps():
    ended = result("hard", "....#..... " * 19, queue="OO")
    assert (ended["over"], ended["piece"]) == (True, None)


def test_the_game_ends_when_all_four_cells_lock_above_the_well():
    assert result("hard", "@@........ @@........ " + "#......... " * 20, queue="O")["over"]
    assert not result("hard", "@@........ @@........ " + "#......... " * 19, queue="O")["over"]
