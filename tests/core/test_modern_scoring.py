"""Modern: spins, points and garbage."""

import pytest

from core.lock import FULL, MINI, NO_SPIN
from tests.helpers import game_after, result

T_SLOT = """
    ......@#..
    #####@@.##
    ######@###
"""


def spin(inputs, field, at):
    after = result(inputs, field, at, queue="T")
    return after["locks"][0]["spin"], after["lines"], after["score"]


def test_a_t_spin_double():
    assert spin("ccw hard", T_SLOT, "L") == ("full", 2, 1200)


def test_the_last_movement_must_be_the_turn():
    assert spin("hard", ".......#.. #####@@@## ######@###", "2") == ("none", 2, 300)
    assert spin("ccw left right hard", T_SLOT, "L") == ("full", 2, 1200)  # blocked shifts are no movement


def test_two_corners_are_no_spin():
    assert spin("ccw hard", T_SLOT.replace("@#..", "@..#"), "L") == ("none", 2, 300)


def test_one_front_corner_is_a_mini_and_the_wall_counts():
    assert spin("ccw hard", "........@. .......@@@ #########.", "0") == ("mini", 1, 200)


def test_the_fourth_kick_makes_a_mini_full():
    field = """
        ......@###
        .....@@@##
        ..#####.##
        ######..##
        ######..##
    """
    assert spin("ccw hard", field, "0") == ("full", 1, 800)


def test_a_half_turns_fourth_kick_doesnt():
    field = """
        .....#....
        ..........
        ...#@#....
        ...#@@....
        ....@.....
    """
    assert spin("half hard", field, "R") == ("mini", 0, 100)


def scored(lines, kind=NO_SPIN, level=1, combo=0, perfect=False, back_to_back=False):
    game = game_after(level=level)
    game.back_to_back = back_to_back
    lock = game.lock
    lock.lines, lock.spin, lock.combo, lock.perfect = lines, kind, combo, perfect
    return game.rules.score(game, lock), lock.garbage, game.back_to_back


@pytest.mark.parametrize(
    ("kind", "points", "garbage"),
    [
        (NO_SPIN, [0, 100, 300, 500, 800], [0, 0, 1, 2, 4]),
        (MINI, [100, 200, 400], [0, 0, 1]),
        (FULL, [400, 800, 1200, 1600], [0, 2, 4, 6]),
    ],
)
def test_the_table(kind, points, garbage):
    assert [scored(lines, kind, 3)[:2] for lines in range(len(points))] == [
        (3 * each, sent) for each, sent in zip(points, garbage, strict=True)
    ]


def test_back_to_back():
    assert scored(4, back_to_back=True) == (1200, 5, True)
    assert scored(1, MINI, back_to_back=True) == (300, 1, True)
    assert scored(3, back_to_back=True) == (500, 2, False)
    assert scored(0, FULL, back_to_back=True) == (400, 0, True)
    assert scored(0, FULL) == (400, 0, False)


def test_perfect_clears():
    assert [scored(lines, perfect=True)[:2] for lines in (1, 2, 3, 4)] == [
        (900, 10),
        (1500, 10),
        (2300, 10),
        (2800, 10),
    ]
    assert scored(4, level=2, perfect=True, back_to_back=True)[0] == 2 * (1200 + 3200)
    assert result("hard", "###@@@@###", queue="I")["score"] == 900


def test_combos():
    assert [scored(1, combo=count)[1] for count in range(14)] == [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5, 5]
    assert scored(4, level=2, combo=3, back_to_back=True)[0] == 2 * (1200 + 150)


def test_a_combo_runs_until_a_lock_clears_nothing():
    game = game_after("hard next " * 3, "###....### " * 4, queue="IIIO")
    assert (game.lock.combo, game.lock.points) == (2, 200)
    assert game_after("hard next " * 4, "###....### " * 4, queue="IIIO").streak == 0


def test_points_use_the_level_before_the_clear():
    after = game_after("cw hard next " * 3, "#####.#### " * 13, queue="III", level=4)
    assert (after.lines, after.level, after.lock.points) == (12, 5, 4 * (1200 + 100))
