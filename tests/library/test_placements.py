"""`placements` against a search that tries every input on the real game, and its `inputs` against scenarios."""

import random

import pytest

from sim.files import scenario
from sim.library.game import new_game
from sim.library.rules import Classic
from sim.library.scenarios import run, with_rules_offered
from tests.library import wells
from tests.library.brute_force import resting_places

GAMES = {
    "modern": {"rules": "modern"},
    "fast": {"rules": "modern", "level": 15},
    "master": {"mode": "master"},
    "practice": {"mode": "practice"},
    "combo": {"mode": "combo"},
    "classic": {"rules": "classic"},
    "fast classic": {"rules": "classic", "level": 19},
    "wide": {"rules": "wide"},
    "tall": {"rules": "tall"},
    "plain": {"rules": "plain"},
    **{kind.__name__: {"rules": kind()} for kind in (wells.Instant, wells.FewMoves, wells.InstantFewMoves, wells.Odd)},
}


def summary(placement):
    return tuple(placement.cells), placement.spin, placement.hold


def check(keys, scenarios=None):
    """Returns the placements, having compared them with the brute force's and played the inputs of some or all."""
    game = new_game(**keys)
    found = game.placements()
    core, _ = scenario.play(with_rules_offered(keys | {"inputs": [*game.inputs, "next"]}))
    assert sorted(map(summary, found)) == sorted(set() if core.over else resting_places(core)), keys
    for placement in sorted(found, key=lambda placement: -len(placement.inputs))[:scenarios]:
        trial = game.copy()
        lock = trial.place(placement)
        assert (lock.cells, lock.spin, trial.pieces) == (placement.cells, placement.spin, game.pieces + 1), keys
        assert run(keys | {"inputs": game.inputs + placement.inputs}) == trial.result()
    return found


def random_case(name, seed):
    dice = random.Random(f"{name} {seed}")
    blank = new_game(**GAMES[name])
    keys = GAMES[name] | {"seed": seed, "field": wells.untidy_field(dice, blank.width, blank.height)}
    moves = ["left", "right", "cw", "ccw", "180", "soft", "soft", "soft", 3]
    keys["inputs"] = dice.choices(moves, k=dice.choice([0, 0, 8, 50]))
    return keys | ({"queue": "T"} if dice.random() < 0.4 else {})


@pytest.mark.parametrize("name", GAMES)
def test_untidy_wells(name):
    assert sum(len(check(random_case(name, seed), scenarios=4)) for seed in range(3)) > 0


@pytest.mark.parametrize(("kind", "count"), [("O", 9), ("I", 17), ("S", 17), ("T", 34)])
def test_an_empty_well_has_the_known_number(kind, count):
    found = new_game(queue=kind + "J").placements()
    assert [placement.kind for placement in found] == [kind] * count + ["J"] * 34
    assert [placement.hold for placement in found] == [False] * count + [True] * 34


def test_a_kick_leads_to_a_triple():
    field = ["##........", "#.........", "#.########", "#..#######", "#.########"]
    [triple] = [placement for placement in check({"field": field, "queue": "TT"}, 6) if placement.lines == 3][:1]
    assert (triple.spin, triple.field) == ("full", ["##........", "#........."])


def test_one_place_may_be_reached_with_and_without_a_spin():
    found = new_game(field=[".#########"], queue="T").placements()
    assert {placement.spin for placement in found if placement.cells == [[0, 0], [0, 1], [0, 2], [1, 1]]} == {
        "none",
        "mini",
    }


def test_a_tuck_needs_no_hard_drop_or_lock_delay():
    found = check({"rules": "classic", "field": ["###.......", ".........."], "queue": "I"})
    assert [[0, 0], [1, 0], [2, 0], [3, 0]] in [placement.cells for placement in found]


def test_instant_fall_cannot_climb_a_wall():
    field = [".#........"] * 6
    reaches = [
        any(x == 0 for placement in new_game(mode=mode, field=field).placements() for x, _ in placement.cells)
        for mode in ("endless", "master")
    ]
    assert reaches == [True, False]


def test_a_piece_that_has_used_up_its_moves_has_one_left():
    inputs = ["hold", *["soft"] * 19, *["left", "right"] * 7, "left"]
    assert sorted(placement.cells[0][0] for placement in check({"queue": "TO", "inputs": inputs})) == [2, 3, 4]


@pytest.mark.parametrize(
    ("resets", "kind", "field"),
    [
        (2, "L", "..#..###.# ..#.#..... .#.....#.# ..##....#."),  # the longer route has used fewer resets
        (1, "T", ".#...#.... ....#.##.# .........# .#........"),  # the longer route hasn't been as low
    ],
)
def test_a_longer_route_to_a_position_is_followed_if_it_leaves_more_moves(resets, kind, field):
    rules = type("FewResets", (wells.FewMoves,), {"lock_restarts": resets})()
    assert check({"rules": rules, "field": field.split(), "queue": kind, "hold": kind}, scenarios=2)


def test_after_a_lock_by_itself_when_hard_drop_is_ignored():
    check({"queue": "OT", "inputs": [*["soft"] * 19, 30]}, 3)


def test_a_new_piece_that_overlaps_can_still_move_in_classic():
    found = check({"rules": "classic", "field": ["....#....."] * 20, "queue": "O"})
    assert len(found) == 5


@pytest.mark.parametrize("inputs", [["+left", "+soft", 12], ["hard"]], ids=["keys down", "during a clear"])
def test_inputs_begin_by_getting_ready(inputs):
    keys = {"field": ["###....###"], "queue": "IT", "inputs": inputs}
    game = new_game(**keys)
    for placement in game.placements()[::7]:
        assert run(keys | {"inputs": inputs + placement.inputs})["locks"][-1]["cells"] == placement.cells


@pytest.mark.parametrize("kind", "IOTSZJL")
def test_in_finesse_every_drop_is_made_without_a_fault(kind):
    game = new_game(mode="finesse", queue=kind + "O")
    assert game.placements() == new_game(queue=kind + "O").placements()
    for placement in game.placements():
        trial = game.copy()
        assert (trial.place(placement).cells, trial.faults) == (placement.cells, 0)


@pytest.mark.parametrize(
    "field", [["####..####", "##########"], ["###...####", "####.#####", ".........."]], ids=["full", "floating"]
)
def test_what_it_clears_is_foretold_among_rows_that_no_play_leaves(field):
    game = new_game(field=field, queue="OT")
    for placement in game.placements():
        trial = game.copy()
        assert (trial.place(placement).lines, trial.field) == (placement.lines, placement.field)


@pytest.mark.parametrize(
    ("rules", "inputs"),
    [("modern", [208, *["soft"] * 19, 30]), (type("Slow", (Classic,), {})(), [230])],
    ids=["just after a lock by itself", "with no hard drop"],
)
def test_garbage_that_rises_before_any_lock_can_be_made_is_waited_for(rules, inputs):
    keys = {"rules": rules, "mode": "survival", "queue": "OT", "inputs": inputs}
    game = new_game(**keys)
    found = game.placements()
    assert len(found) >= 9
    for placement in found[::4]:
        assert game.copy().place(placement).cells == placement.cells
        assert run(keys | {"inputs": inputs + placement.inputs})["locks"][-1]["cells"] == placement.cells
