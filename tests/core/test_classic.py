import pytest

from core import controls
from tests.helpers import drawn, fall_ticks, game_after, piece_at, result, ticks_until

CLASSIC = {"rules": "classic"}
STATES = {
    "T": [[(-1, 0), (0, 0), (1, 0), (0, -1)]],
    "J": [[(-1, 0), (0, 0), (1, 0), (1, -1)]],
    "L": [[(-1, 0), (0, 0), (1, 0), (-1, -1)]],
    "S": [[(0, 0), (1, 0), (-1, -1), (0, -1)], [(0, 1), (0, 0), (1, 0), (1, -1)]],
    "Z": [[(-1, 0), (0, 0), (0, -1), (1, -1)], [(1, 1), (0, 0), (1, 0), (0, -1)]],
    "I": [[(x, 0) for x in range(-2, 2)], [(0, y) for y in range(-1, 3)]],
    "O": [[(-1, 0), (0, 0), (-1, -1), (0, -1)]],
}
for states in (STATES[kind] for kind in "TJL"):
    for _ in range(3):
        states.append([(y, -x) for x, y in states[-1]])


@pytest.mark.parametrize("kind", STATES)
def test_shapes_turn_about_a_pivot_in_column_5_of_the_top_row(kind):
    for turns in range(-4, 5):
        cells = result(("cw " if turns > 0 else "ccw ") * abs(turns), queue=kind, **CLASSIC)["piece"]["cells"]
        assert cells == sorted([5 + x, 19 + y] for x, y in STATES[kind][turns % len(STATES[kind])])


def test_there_are_no_kicks_hard_drop_hold_or_half_turn():
    assert drawn(game_after("cw", "@......... " * 4, queue="I", **CLASSIC)) == ["@........."] * 4
    assert result("hard hold half", **CLASSIC) == result(**CLASSIC)


@pytest.mark.parametrize(
    ("level", "ticks"), list(enumerate([48, 43, 38, 33, 28, 23, 18, 13, 8, 6, 5, 5, 5, 4, 4, 4, 3, 3, 3, 2]))
)
def test_the_first_fall_is_on_tick_96_and_then_by_the_table(level, ticks):
    assert fall_ticks(game_after(level=level, **CLASSIC), 3) == [96, 96 + ticks, 96 + 2 * ticks]


def test_the_last_speeds():
    rules = game_after(**CLASSIC).rules
    assert [48 * rules.period(level) // rules.period(0) for level in (28, 29, 200)] == [2, 1, 1]


def test_down_ends_the_first_wait():
    assert fall_ticks(game_after("soft", level=9, **CLASSIC), 1) == [6]


def test_a_blocked_fall_locks():
    on_floor = {"field": "@@........ @@........", "queue": "O", **CLASSIC}
    assert [len(result(ticks, **on_floor)["locks"]) for ticks in ("95", "96")] == [0, 1]


def test_auto_repeat_is_16_then_6():
    assert [piece_at(f"+left {ticks}", queue="O", **CLASSIC)[0] for ticks in (15, 16, 21, 22)] == [3, 2, 2, 1]


def test_a_blocked_shift_charges_fully():
    game = game_after("+left", ".#@@...... .#@@......", queue="O", **CLASSIC)
    game.well.empty()
    game.tick()
    assert game.piece.x == 1


def test_the_charge_is_frozen_between_pieces():
    game = game_after("90 +right 6 next", "@@........ @@........", queue="OO", **CLASSIC)
    assert ticks_until(game, lambda: game.piece.x == 5) == 10


def test_holding_down_disables_shifting():
    assert piece_at("+soft +left 20", queue="O", **CLASSIC)[0] == 4


def test_soft_drop_is_a_row_every_two_ticks():
    assert fall_ticks(game_after("+soft", **CLASSIC), 3) == [2, 4, 6]


def test_only_the_push_that_locks_pays_and_the_next_piece_needs_a_fresh_press():
    after = result("+soft 10 -soft +soft 28 next 20", queue="OO", **CLASSIC)
    assert (after["score"], after["piece"]["cells"][0]) == (13, [4, 18])


@pytest.mark.parametrize(("y", "ticks"), [(0, 10), (1, 10), (2, 12), (5, 12), (6, 14), (10, 16), (14, 18), (18, 18)])
def test_entry_delay(y, ticks):
    game = game_after("96", "@@........ @@........ " + "#......... " * y, queue="O", **CLASSIC)
    assert ticks_until(game, lambda: game.piece.in_play) == ticks


@pytest.mark.parametrize(("lines", "points"), [(1, 40), (2, 100), (3, 300), (4, 1200)])
def test_clears_pay_by_level_and_add_18_ticks(lines, points):
    after = result("96 next", "@......... " * (4 - lines) + "@######### " * lines, queue="I", level=5, **CLASSIC)
    assert (after["score"], after["ticks"]) == (6 * points, 96 + 28)


@pytest.mark.parametrize(("start", "first_rise"), [(0, 10), (5, 60), (9, 100), (15, 100), (16, 110), (19, 140)])
def test_levels(start, first_rise):
    game = game_after(level=start, **CLASSIC)
    levels = []
    for game.lines in (first_rise - 1, first_rise, first_rise + 9, first_rise + 10):
        levels.append(game.rules.level(game) - start)
    assert levels == [0, 1, 1, 2]


def test_a_clear_pays_at_the_level_that_it_brings():
    game = game_after("", "@######### " * 4, queue="I", **CLASSIC)
    game.lines = 8
    ticks_until(game, lambda: game.pieces)
    assert (game.level, game.score) == (1, 2400)


def test_the_game_ends_when_a_piece_locks_while_it_overlaps():
    game = game_after(field="....#..... " * 20, queue="O", **CLASSIC)
    assert ticks_until(game, lambda: game.over) == 96
    escaped = game_after(field="....#..... " * 20, queue="O", **CLASSIC)
    escaped.press(controls.RIGHT)
    ticks_until(escaped, lambda: escaped.pieces)
    assert not escaped.over
