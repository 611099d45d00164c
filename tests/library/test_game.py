"""The library's game, as a program uses it."""

import copy
import enum
import json
import pickle
import random

import pytest

from core import catalog
from sim.library.game import BadPlacement, new_game
from sim.library.rules import Modern
from sim.library.scenarios import BadScenario, UnexpectedResult, run
from tests.helpers import GAMES, command, json_of

SINGLE = {"field": ["####..####"], "queue": "OTI"}


class Array:
    """As NumPy's: it has `__index__` whatever it holds, and no truth."""

    def __init__(self, value):
        self.tolist = lambda: value

    def __index__(self):
        raise TypeError("only 0-dimensional arrays can be converted")

    __bool__ = __index__


def lowest(game):
    return min(game.placements(), key=lambda placement: sum(y for _, y in placement.cells))


def test_its_properties_read_as_a_scenarios_result():
    keys = SINGLE | {"mode": "sprint", "inputs": ["hard", "next", "hold", "cw"]}
    game, result = new_game(**keys), run(keys)
    assert {key: getattr(game, key) for key in result} == result == game.result()
    assert (game.piece.kind, game.hold, game.locks[0].lines) == ("I", "T", 1)
    assert not hasattr(game, "wipes")


def test_place_returns_the_lock_and_leaves_the_next_piece_in_play():
    game = new_game(**SINGLE)
    placement = next(placement for placement in game.placements() if placement.lines)
    lock = game.place(placement)
    assert lock == {"kind": "O", "cells": [[4, 0], [4, 1], [5, 0], [5, 1]], "lines": 1, "spin": "none"}
    assert (lock.points, lock.perfect, lock.cells) == (100, False, placement.cells)
    assert (game.piece.kind, game.field) == ("T", placement.field) and placement.field == ["....##...."]
    assert json.loads(json.dumps(lock)) == lock and not placement.cells != lock["cells"]  # noqa: SIM202


def test_it_prints_as_the_well():
    lines = str(new_game(**SINGLE)).splitlines()
    assert lines[:3] + lines[-1:] == ["....@@....", "....@@....", "..........", "####..####"] and len(lines) == 21


@pytest.mark.parametrize(
    "change", [lambda game: game.tick(), lambda game: game.press("left"), lambda game: game.place(lowest(game))]
)
def test_a_stale_placement_raises_and_changes_nothing(change):
    game = new_game()
    stale = game.placements()[0]
    inputs = stale.inputs
    change(game)
    before = game.result()
    with pytest.raises(BadPlacement, match="stale"):
        game.place(stale)
    assert game.result() == before and stale.inputs == inputs


@pytest.mark.parametrize("wrong", [None, [[0, 0]], new_game(field=["#########."]).placements()[0]])
def test_so_does_an_impossible_one(wrong):
    with pytest.raises(BadPlacement):
        new_game().place(wrong)


def test_nothing_that_it_hands_out_leads_back_in():
    game = new_game(**SINGLE, inputs=["left", "hard"])
    before, placement = game.result(), game.placements()[0]
    for thing in (game.field, game.locks, game.locks[0]["cells"], game.piece, game.placements(), game.inputs):
        thing.clear()
    placement.inputs.clear()
    for holder, name in ((game, "score"), (game, "field"), (game, "novelty"), (placement, "cells")):
        with pytest.raises(AttributeError):
            setattr(holder, name, 0)
    assert game.result() == before and game.place(game.placements()[0]).cells == placement.cells


def test_a_press_during_a_clear_locks_nothing_twice():
    game = new_game(**SINGLE, inputs=["hard"])
    game.press("hard")
    assert (game.piece, game.pieces, game.field) == (None, 1, ["....##...."])


@pytest.mark.parametrize(
    "call", [("press", "up"), ("press", 3), ("release", "+left"), ("tick", -1), ("tick", 1.5), ("tick", "hard"),
             ("tick", 10**9), ("play", ["hard", "jump"]), ("play", None), ("play", b"hard")],
)  # fmt: skip
def test_a_bad_call_raises_and_changes_nothing(call):
    game = new_game()
    with pytest.raises(BadScenario):
        getattr(game, call[0])(call[1])
    assert game.result() == new_game().result()


def test_a_key_stays_down_until_it_is_released():
    game = new_game(queue="O")
    game.press("left")
    game.tick(12)
    game.release("left")
    game.tick(30)
    assert game.piece.cells[0][0] == 1


def test_a_game_that_is_over_has_no_placements_and_stays_so():
    game = new_game(inputs=["hard"] * 20)
    before = game.result()
    game.play(["left", "hard", 100, "next"])
    assert game.over and game.placements() == [] and game.result() == before


@pytest.mark.parametrize("keys", [{"rules": "nes"}, {"level": 99}, {"field": ["#"]}, {"queue": "TX"}, {"sead": 1},
                                  {"seed": "1"}, {"settings": {"gravity": 1}}, {"hold": "TT"}])  # fmt: skip
def test_new_game_has_the_commands_errors(capsys, tmp_path, keys):
    (tmp_path / "bad.json").write_text(json.dumps(keys))
    with pytest.raises(BadScenario, match=next(iter(keys))) as raised:
        new_game(**keys)
    assert command(capsys, "run", tmp_path / "bad.json")[2] == f"pocketmino: scenario 1: {raised.value}\n"


@pytest.mark.parametrize(("rules", "mode"), GAMES)
def test_a_game_its_copy_its_inputs_and_its_replay_agree(capsys, tmp_path, rules, mode):
    keys = {"rules": rules, "mode": mode, "seed": 5} | ({"queue": "TSZIOJLTS"} if len(rules + mode) % 2 else {})
    dice, game = random.Random(mode), new_game(**keys)
    for _ in range(4):
        game.play(dice.choices(["+left", "+soft", "cw", "hold", "undo", 7, 60], k=3))
        twin, before = copy.deepcopy(game), game.result()
        if not game.over:
            placement = lowest(game)
            assert twin.place(placement).cells == placement.cells
            twin.tick(100)
            assert game.result() == before
            game.place(placement)
            game.tick(100)
            assert game.result() == twin.result()
    (tmp_path / "game.pmr").write_text(game.replay())
    assert (
        game.result()
        == run(keys | {"inputs": game.inputs})
        == json_of(capsys, "replay", tmp_path / "game.pmr", "--json")
    )


def test_a_long_game_can_be_sent_to_another_process():
    game = new_game(mode="zen", **SINGLE)
    for _ in range(3000):
        game.tick()
    placement = lowest(game)
    sent = pickle.loads(pickle.dumps(game))
    assert sent.result() == game.result() and sent.place(lowest(sent)) == game.place(placement)


def test_undo_goes_back_a_turn_at_a_time():
    game = new_game(mode="practice", **SINGLE)
    turns = []
    for _ in range(30):
        turns.append(game.result() | {"ticks": 0})
        game.place(lowest(game))
    while turns:
        game = game.copy()
        game.undo()
        assert game.result() | {"ticks": 0} == turns.pop()
    assert run({"inputs": ["hard", "undo"]})["pieces"] == 1


def test_playing_a_copy_leaves_the_originals_undo_alone():
    game = new_game(mode="practice", queue="OTI", inputs=["hard"])
    second_turn = game.result()
    copied = game.copy()
    copied.play(["undo", "left", "hard"])  # which stores another second turn
    game.play(["hard", "undo"])
    assert game.result() == second_turn != copied.result()


def test_settings_reach_the_mode():
    game = new_game(mode="custom", settings={"lines": 1, "instant_clears": True}, **SINGLE, inputs=["hard"])
    assert (game.won, game.ticks) == (True, 0)


def test_run_raises_where_the_command_would_fail():
    passing = SINGLE | {"name": "a single", "inputs": ("hard",), "expect": {"lines": 1}}
    assert [result["name"] for result in run([passing, passing])] == ["a single"] * 2
    with pytest.raises(UnexpectedResult, match='"lines": expected 2, got 1') as raised:
        run(passing | {"expect": {"lines": 2}})
    assert isinstance(raised.value, AssertionError) and raised.value.result["lines"] == 1
    with pytest.raises(BadScenario, match="a scenario is a dict"):
        run("drop.json")


def test_the_catalog_is_left_alone():
    new_game(catalog.load_rules("classic"))
    assert catalog.rule_names()[-1] == "plain"


@pytest.mark.parametrize("error", [ZeroDivisionError, KeyboardInterrupt])
@pytest.mark.parametrize("call", ["place", "play"])
def test_a_call_that_is_cut_short_leaves_the_game_as_it_was(call, error):
    class Brittle(Modern):
        def score(self, game, lock):
            if lock.lines:
                raise error
            return 0

    game = new_game(Brittle(), **SINGLE, inputs=["cw", 5])
    before, clearing = game.result(), next(placement for placement in game.placements() if placement.lines)
    with pytest.raises(error):
        game.place(clearing) if call == "place" else game.play([3, "hard"])
    assert (game.result(), game.inputs) == (before, ["cw", 5])
    assert game.place(game.placements()[0]).kind == "O" and game.pieces == len(game.locks) == 1


def test_a_placement_can_be_copied_with_its_game():
    game = new_game()
    twin, placement = copy.deepcopy((game, game.placements()[3]))
    assert twin.place(copy.copy(placement)).cells == placement.cells
    with pytest.raises(TypeError, match="its inputs"):
        pickle.dumps(placement)


def test_arrays_and_enums_stand_for_their_values():
    mode = enum.StrEnum("Mode", ["zen"]).zen
    game = new_game(mode=mode, field=Array(SINGLE["field"]), inputs=Array(["hard", 3]), seed=Array(4))
    assert game.result() == run({"mode": "zen", "field": SINGLE["field"], "inputs": ["hard", 3], "seed": 4})


def test_a_field_that_the_modes_garbage_would_push_out_is_refused():
    with pytest.raises(BadScenario, match="field: 30 rows and 15 of garbage are more than the well holds, 40"):
        new_game(mode="custom", settings={"garbage": 15}, field=["#........."] * 30)


def test_practice_which_keeps_the_queue_for_each_turn_takes_a_shorter_one():
    with pytest.raises(BadScenario, match="queue: more than 5,000 pieces"):
        new_game(mode="practice", queue="T" * 5001)


def test_the_search_takes_no_copy_of_the_steps_of_undo():
    game = new_game(mode="practice", inputs=["hard"] * 3)
    placement = game.placements()[0]
    assert not placement._branch.search.game.mode.can_undo()
    game.place(placement)
    game.play(["undo"] * 4)
    assert game.result() == new_game(mode="practice").result()
