from itertools import pairwise

import pytest

from core import controls
from core.bot.player import Bot
from core.catalog import Setup, load_rules
from core.game import Game
from core.routes import Routes
from tests.helpers import game_after, result, ticks_until


def bot_plays(mode, **keys):
    game = Game(Setup(mode=mode))
    game.begin()
    bot = Bot(game, **keys)
    while not game.over:
        bot.tick()
    return game


@pytest.mark.parametrize(("mode", "lines"), [("marathon", 150), ("sprint", 40)])
def test_the_finish_line(mode, lines):
    game = bot_plays(mode)
    assert game.won and game.lines - game.lock.lines < lines <= game.lines


def test_ultra_lasts_two_minutes():
    game = bot_plays("ultra", pace=12)
    assert (game.won, game.ticks, game.mode.read("TIME")) == (True, 7200, 0)


def test_dig_starts_with_ten_rows_whose_holes_never_line_up():
    rows = result(mode="dig")["field"]
    assert [row.count(".") for row in rows] == [1] * 10
    assert all(upper != lower for upper, lower in pairwise(rows))


def test_dig_counts_only_garbage_rows():
    above = game_after("cw hard", "#####.#### " * 4 + "#########.", queue="I", mode="dig")
    assert (above.lines, above.mode.read("LEFT")) == (4, 10)
    game = bot_plays("dig")
    assert game.won and game.lock.has_cleared(0)


def test_zen_empties_a_full_well_and_stays_at_level_1():
    after = result("hard " * 30, mode="zen")
    assert not after["over"] and after["wipes"] >= 2
    assert result("cw hard next " * 3, "#####.#### " * 13, queue="III", mode="zen")["level"] == 1


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"rules": "nes"}, "modern, classic, wide, tall, plain"),
        ({"rules": "wide", "mode": "sprint"}, "it has endless"),
        ({"level": 16}, "1 to 15"),
        ({"rules": "classic", "level": 20}, "0 to 19"),
        ({"mode": "zen", "level": 2}, "1 only"),
    ],
)
def test_an_impossible_game_says_what_is_possible(keys, message):
    with pytest.raises(ValueError, match=message):
        Setup(**keys)


FINESSE = {
    "O0": "122101221", "I0": "1210121", "IR": "2222112222", "S0 Z0": "12101221", "SR ZR": "222112322",
    "T0 J0 L0": "12101221", "TR JR LR": "223212332", "T2 J2 L2": "34323443", "TL JL LL": "232123322",
}  # fmt: skip


def placements():
    shapes = {shape.kind + "0R2L"[shape.state]: shape for shape in load_rules("modern").shapes}
    return [
        (shapes[name], x, int(presses))
        for names, counts in FINESSE.items()
        for name in names.split()
        for x, presses in enumerate(counts)
    ]


def test_the_search_finds_the_published_finesse_table():
    routes = Routes(load_rules("modern"))
    assert (len(placements()), sum(presses for *_, presses in placements())) == (162, 320)
    assert [(shape, x, routes.presses(shape, x)) for shape, x, _ in placements()] == placements()


def test_following_the_advice_reaches_the_placement_without_a_fault():
    routes = Routes(load_rules("modern"))
    inputs = {"<": "left", ">": "right", "<<": "+left 20 -left", ">>": "+right 20 -right", "CW": "cw", "CCW": "ccw"}
    for shape, x, _ in placements():
        moves = " ".join(inputs.get(move, "") for move in routes.describe(shape, x).split())
        after = result(moves + " hard", queue=shape.kind, mode="finesse")
        assert (after["faults"], after["locks"][0]["cells"]) == (0, [list(cell) for cell in shape.cells(x, 0)])


def test_finesse_gives_a_wasteful_piece_back_with_advice():
    game = game_after("left left left hard", queue="TO", mode="finesse")
    assert (game.pieces, game.mode.faults, game.mode.advice, game.piece.shape.kind, game.piece.x) == (
        0,
        1,
        "<<",
        "T",
        3,
    )
    assert game.score == 0


def test_sprint_counts_the_fault_and_plays_on():
    after = result("left left left hard", queue="TO", mode="sprint")
    assert (after["faults"], len(after["locks"])) == (1, 1)


def test_a_tuck_and_presses_before_a_hold_are_no_faults():
    tuck = "left left +soft 60 -soft left left hard"
    assert result(tuck, "##........ .......... ..........", queue="O", mode="finesse")["faults"] == 0
    assert result("left right hold hard", mode="finesse")["faults"] == 0


def test_garbage_cancels_what_is_coming_and_the_rest_goes_to_the_rival():
    game = game_after("", "@######### " * 4 + ".#########", queue="I", mode="versus")
    game.mode.incoming = 3
    game.piece.y = game.piece.ghost_y = 1
    game.press(controls.HARD)
    assert (game.mode.incoming, game.mode.rival.mode.incoming, game.mode.sent) == (0, 1, 1)


def test_garbage_rises_after_a_lock_that_clears_nothing():
    game = game_after(queue="O", mode="versus")
    game.mode.incoming = 2
    game.press(controls.HARD)
    low, next_up, *rest = game.well.rows[:5]
    assert (low == next_up, low.bit_count(), rest, game.mode.incoming) == (True, 9, [0b110000, 0b110000, 0], 0)


@pytest.mark.parametrize("loser", ["player", "rival"])
def test_whoever_is_buried_loses(loser):
    game = game_after(mode="versus-hard")
    (game if loser == "player" else game.mode.rival).mode.incoming = 60
    ticks_until(game, lambda: game.over)
    assert game.won == (loser == "rival")


def test_each_strength_is_faster_and_sends_more():
    def rival(mode):
        game = game_after(mode=mode)
        for _ in range(3 * 3600):
            game.mode.tick()
        return game.mode.rival.pieces, game.mode.incoming

    easy, usual, hard = map(rival, ("versus-easy", "versus", "versus-hard"))
    assert easy[0] < usual[0] < hard[0] and easy[1] < usual[1] < hard[1]
