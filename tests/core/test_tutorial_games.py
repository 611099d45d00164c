"""Wide, tall and plain."""

import pytest

from core.catalog import load_rules
from core.game import FLASH_DARK, FLASH_LIT
from sim.views.painted_well import piece_colour
from tests.helpers import drawn, fall_ticks, game_after, piece_at, result, ticks_until

ALL = pytest.mark.parametrize("rules", ["wide", "tall", "plain"])


def clear(rules, lines, **state):
    width = load_rules(rules).width
    rows = ["@" + "." * (width - 1)] * (4 - lines) + ["@" + "#" * (width - 1)] * lines
    game = game_after(field=" ".join(rows), queue="I", rules=rules)
    for name, value in state.items():
        setattr(game, name, value)
    game.hard_drop()
    return game


def spawned(rules, kind, state):
    game = game_after(rules=rules)
    shape = next(shape for shape in game.rules.shapes if (shape.kind, shape.state) == (kind, state))
    return shape.cells(game.rules.spawn_x(shape), game.rules.spawn_y(game, shape))


@pytest.mark.parametrize(
    ("rules", "size", "previews", "level"),
    [("wide", (16, 30), 1, 1), ("tall", (10, 25), 1, 0), ("plain", (10, 20), 0, 1)],
)
def test_the_well_the_previews_and_the_first_level(rules, size, previews, level):
    game = game_after(rules=rules)
    assert ((game.rules.width, game.rules.height), len(game.queue), game.level) == (size, previews, level)


@ALL
def test_a_held_key_repeats_every_100_ms(rules):
    x, y = piece_at(queue="O", rules=rules)
    assert [x - piece_at(f"+left {ticks}", queue="O", rules=rules)[0] for ticks in (5, 6, 11, 12)] == [1, 2, 2, 3]
    assert [y - piece_at(f"+soft {ticks}", queue="O", rules=rules)[1] for ticks in (5, 6, 11, 12)] == [1, 2, 2, 3]


@ALL
def test_a_blocked_down_or_fall_locks_with_no_pause_and_no_points(rules):
    on_floor = ("@@".ljust(load_rules(rules).width, ".") + " ") * 2
    for inputs in ("soft", "60", "hard"):
        after = result(inputs, on_floor, queue="OT", rules=rules)
        assert (len(after["locks"]), after["piece"]["kind"], after["score"]) == (1, "T", 0)
    assert result("hard", rules=rules)["score"] == 0


@ALL
def test_no_kicks_hold_or_half_turn(rules):
    by_the_wall = ("@".rjust(load_rules(rules).width, ".") + " ") * 4
    assert drawn(game_after("cw hold half", by_the_wall, queue="I", rules=rules)) == by_the_wall.split()


WIDE = {
    "O": [[(0, 0), (1, 0), (0, 1), (1, 1)]],
    "I": [[(0, 1), (0, 0), (0, -1), (0, -2)], [(-1, 0), (0, 0), (1, 0), (2, 0)]],
    "S": [[(-1, 0), (0, 0), (0, 1), (1, 1)], [(-1, 1), (-1, 0), (0, 0), (0, -1)]],
    "Z": [[(-1, 1), (0, 1), (0, 0), (1, 0)], [(1, 1), (1, 0), (0, 0), (0, -1)]],
    "T": [[(-1, 0), (0, 0), (1, 0), (0, 1)]],
    "J": [[(-1, 0), (0, 0), (1, 0), (1, -1)]],
    "L": [[(-1, 0), (0, 0), (1, 0), (1, 1)]],
}
for states in (WIDE[kind] for kind in "TJL"):
    for _ in range(3):
        states.append([(y, -x) for x, y in states[-1]])


@pytest.mark.parametrize("kind", WIDE)
def test_wide_spawns_and_turns_about_its_pivot(kind):
    first_row = 29 if kind == "J" else 28
    for state, cells in enumerate(WIDE[kind]):
        row = 29 if (kind, state) in (("I", 1), ("J", 0), ("L", 2)) else 28
        assert spawned("wide", kind, state) == sorted((7 + x, row + y) for x, y in cells)
        turned = result("soft soft " + "cw " * state, queue=kind, rules="wide")["piece"]["cells"]
        assert turned == sorted([7 + x, first_row - 2 + y] for x, y in cells)


def test_wides_top_is_solid():
    assert result("cw", queue="J", rules="wide")["piece"] == result(queue="J", rules="wide")["piece"]


def test_wide_pays_more_for_a_larger_clear_than_the_last():
    assert [clear("wide", lines).score for lines in (1, 2, 3, 4)] == [10, 24, 39, 56]
    assert [clear("wide", lines, memory=3).score for lines in (1, 2, 3, 4)] == [10, 20, 30, 56]
    assert clear("wide", 2, memory=4).memory == 2


def test_wides_level_follows_the_score():
    assert [clear("wide", 1, score=score).level for score in (189, 190, 790)] == [1, 2, 5]


@pytest.mark.parametrize(
    ("rules", "level", "ms"),
    [("wide", level, ms) for level, ms in enumerate((900, 700, 500, 300, 100, 100, 100), 1)]
    + [("tall", level, max(50, 500 - 30 * level)) for level in (0, 1, 2, 7, 14, 15, 16, 40)]
    + [("plain", 1, 1000)],
)
def test_speeds(rules, level, ms):
    game = game_after(rules=rules)
    game.set_level(level)
    assert fall_ticks(game, 15) == [round(row * ms * 0.06) for row in range(1, 16)]


def test_wide_blinks_three_times_in_72_ticks():
    game, looks = clear("wide", 1), []
    while not game.piece.in_play:
        looks.append(game.flash())
        game.tick()
    assert looks == ([FLASH_LIT] * 12 + [FLASH_DARK] * 12) * 3


@pytest.mark.parametrize(("rules", "count"), [("wide", 17), ("plain", 7)])
def test_colours_are_dealt_evenly_whatever_the_shape(rules, count):
    game = game_after(rules=rules)
    colours = [piece_colour(game, game.piece.shape, ahead) for ahead in range(200 * count)]
    assert len(set(colours)) == count
    assert all(150 < colours.count(colour) < 250 for colour in set(colours))


def test_a_previewed_colour_is_the_one_that_comes():
    game = game_after(rules="wide")
    previewed = piece_colour(game, game.piece.shape, 1)
    game.hard_drop()
    assert piece_colour(game, game.piece.shape) == previewed


@pytest.mark.parametrize(("rules", "column"), [("wide", "." * 7 + "#" + "." * 8), ("plain", ".....#....")])
def test_the_game_ends_when_a_new_piece_overlaps(rules, column):
    height = load_rules(rules).height
    assert not result(field=f"{column} " * (height - 2), queue="OO", rules=rules)["over"]
    assert result("hard", f"{column} " * (height - 2), queue="OO", rules=rules)["over"]


TALL = {
    "O": "OO/OO",
    "I": ".O../.O../.O../.O.. ..../..../OOOO/....",
    "S": ".OO/OO./... O../OO./.O.",
    "Z": "OO./.OO/... .O./OO./O..",
    "T": ".O./OOO/... .O./.OO/.O. .../OOO/.O. .O./OO./.O.",
    "L": "..O/OOO/... .O./.O./.OO .../OOO/O.. OO./.O./.O.",
    "J": "O../OOO/... .OO/.O./.O. .../OOO/..O .O./.O./OO.",
}


@pytest.mark.parametrize("kind", TALL)
def test_talls_templates_spawn_above_the_well_and_turn_in_place(kind):
    corners = []
    for state, template in enumerate(TALL[kind].split()):
        marks = [(x, -y) for y, row in enumerate(template.split("/")) for x, mark in enumerate(row) if mark == "O"]
        corners.append(((9 - max(x for x, _ in marks)) // 2, 25 - min(y for _, y in marks)))
        assert spawned("tall", kind, state) == sorted((corners[-1][0] + x, corners[-1][1] + y) for x, y in marks)
        turned = result("cw " * state, queue=kind, rules="tall")["piece"]["cells"]
        assert turned == sorted([corners[0][0] + x, corners[0][1] + y] for x, y in marks)


def test_talls_score_and_speed():
    assert [clear("tall", lines).score for lines in (1, 2, 3, 4)] == [100, 300, 700, 1500]
    assert [clear("tall", 1, score=score).level for score in (9800, 9900)] == [0, 1]


def test_only_in_tall_does_down_restart_the_fall():
    assert fall_ticks(game_after("20 soft", rules="tall"), 1) == [50]
    assert fall_ticks(game_after("20 soft", rules="plain"), 1) == [60]


def test_tall_ends_on_a_lock_in_the_top_row_which_clears_nothing():
    reaching = "@@........ @@######## "
    ended = result("hard", reaching + "#......... " * 23, queue="O", rules="tall")
    assert (ended["over"], ended["lines"], ended["score"]) == (True, 0, 0)
    assert result("hard", reaching + "#......... " * 22, queue="O", rules="tall")["lines"] == 1


@pytest.mark.parametrize(
    ("kind", "matrix"),
    list(zip("IOZSTJL", ("@@@@", "@@/@@", "@@./.@@", ".@@/@@.", "@@@/.@.", "@@@/..@", "@@@/@.."), strict=True)),
)
def test_plain_turns_a_matrix_about_its_top_left_corner(kind, matrix):
    rows = matrix.split("/")
    for turns in range(5):
        picture = drawn(game_after("cw " * turns, queue=kind, rules="plain"))
        assert (len(picture), picture[: len(rows)]) == (20, [("....." + row).ljust(10, ".") for row in rows])
        rows = ["".join(column) for column in zip(*rows[::-1], strict=True)]


def test_plain_pays_a_point_a_line_and_locks_grey():
    game = clear("plain", 3)
    assert (game.score, game.level, game.well.paint[0][0]) == (3, 1, 0x909090)
    assert ticks_until(game, lambda: game.piece.in_play) == 1
