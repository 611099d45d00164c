"""The rules that replay format 3 changed, and what a practice takes from the game that it starts in."""

import json

import pytest

from core.catalog import Setup
from core.controls import HARD, HOLD, RIGHT, SOFT, UNDO
from core.modes.match import WIN, new_side
from core.position import Position
from core.replay.decoding import from_bytes
from core.replay.playback import Playback
from core.saves import progress
from core.saves.journal import Journal, Store
from sim.files import replay_files
from tests.helpers import FORMAT_1, Player, game_after, json_of, result

FORMAT_2, FORMAT_3 = FORMAT_1.with_name("format-2"), FORMAT_1.with_name("format-3")
RESULTS = json.loads((FORMAT_3 / "results.json").read_text("utf-8"))


def test_an_undo_forgets_a_kept_press():
    for kept in ("hold", "cw"):
        inputs = f"hard {kept} next hard next undo hard next"
        ended = result(inputs, "###....###", mode="practice", queue="ITLSZ")
        assert (ended["hold"], ended["piece"]["kind"], ended["piece"]["state"]) == (None, "L", "0")


@pytest.mark.parametrize(("kept", "queue"), [("cw", "OI"), ("hold cw", "OTI")])
def test_a_kept_turn_acts_before_an_instant_fall(kept, queue):
    ended = result(f"left left left left left hard {kept} next", ".....#.... ..########", mode="master", queue=queue)
    assert ended["piece"]["cells"] == [[5, 1], [5, 2], [5, 3], [5, 4]]


@pytest.mark.parametrize(
    ("inputs", "y"), [("+soft 10 +right 20", 13), ("+soft 10 left 20", 13), ("+left +soft 20", 18)]
)
def test_a_direction_ends_a_classic_soft_drop(inputs, y):
    assert game_after(inputs, rules="classic", queue="TT").piece.y == y


@pytest.mark.parametrize("name", RESULTS)
def test_a_replay_of_format_3_plays_as_it_did(capsys, name):
    played = json_of(capsys, "replay", FORMAT_3 / f"{name}.pmr", "--json")
    assert {key: played[key] for key in RESULTS[name]} == RESULTS[name]
    if (FORMAT_2 / f"{name}.pmr").exists():  # the same presses
        assert json_of(capsys, "replay", FORMAT_2 / f"{name}.pmr", "--json") != played


@pytest.mark.parametrize("whole", [False, True])
def test_a_kept_game_goes_on_by_the_rules_that_it_began_with(whole):
    playback = Playback(replay_files.load(str(FORMAT_2 / "classic-soft-drop.pmr")), None, bytearray(99))
    playback.finish()
    store = Store()
    progress.suspend(Journal(store, print), playback.recorder, 1, whole)
    player = Player(store)
    player.choose("CONTINUE")
    player.tap("START")  # which keeps it again
    assert from_bytes(progress.suspended(player.app.journal)[1].to_bytes()).setup.format == 2
    player.choose("RESUME")
    game = player.counted_in()
    y = game.piece.y
    game.press(SOFT)
    game.press(RIGHT)
    player.wait(6)
    assert game.piece.y == y - 3


def test_hold_stays_used_in_practice():
    game = game_after("hold")
    practice = Position.to_practise(game).new_game()
    practice.press(HOLD)
    assert practice.piece.shape is game.piece.shape


@pytest.mark.parametrize("settings", [{}, {"undo_depth": 5}])
def test_garbage_on_its_way_still_comes_in_practice_and_again_after_an_undo(settings):
    game = new_side(Setup(mode="match", seed=5))
    game.signal(WIN + 3)
    practice = Position.to_practise(game, settings).new_game()
    game.press(HARD)
    for _ in range(2):
        assert practice.mode.incoming == 3
        practice.press(HARD)
        assert practice.well.rows == game.well.rows and not practice.mode.incoming
        practice.signal(UNDO)
