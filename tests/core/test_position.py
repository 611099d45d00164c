"""Positions, their stored form, and the battle."""

import json

import pytest

from core.battle import Battle, Side
from core.catalog import Setup
from core.controls import HARD
from core.game import Game
from core.modes import Mode
from core.packing import Reader, Writer
from core.position import Placing, Position
from core.replay import decoding
from core.replay.playback import Playback
from core.replay.restoring import restore
from core.replay.snapshot import capture
from tests.helpers import FORMAT_1, drawn, game_after, json_of

FORMAT_2 = FORMAT_1.with_name("format-2")


def test_a_restore_takes_back_the_end():
    game = game_after("hard")
    position = Position.of(game)
    while not game.over:
        game.press(HARD)
    ended = Position.of(game)
    position.restore(game)
    assert (game.over, game.pieces, capture(game)) == (False, 1, position.snapshot) and ended.new_game().over


def test_a_long_queue_comes_back():
    game = game_after(queue="IOTSZJLIOTSZ")
    assert len(game.queue) == 11 and Position.of(game).new_game().queue == game.queue


def test_an_arranged_piece_may_lie_under_rows_that_cover_the_spawn():
    game = Position.arranged(Setup(), [0, 0] + [0b1111111110] * 20, [4], 0, Placing(4, 0, 0)).new_game()
    assert drawn(game)[-3:] == [".#########", "@@........", "@@........"] and game.held == 0
    with pytest.raises(ValueError, match="overlap"):
        Position.arranged(Setup(), [1], [4], piece=Placing(4, 0, 0))


@pytest.mark.parametrize("path", sorted(FORMAT_1.glob("*-continued.pmr")), ids=lambda path: path.stem)
def test_format_2_begins_with_format_1_to_the_byte(path):
    replay = decoding.from_line(path.read_text("utf-8"))
    assert capture(Playback(replay).game).startswith(replay.origin)


@pytest.mark.parametrize("name", sorted(json.loads((FORMAT_2 / "results.json").read_text("utf-8"))))
def test_format_2_plays_to_the_same_result(name, capsys):
    expected = json.loads((FORMAT_2 / "results.json").read_text("utf-8"))[name]
    played = json_of(capsys, "replay", FORMAT_2 / f"{name}.pmr", "--json")
    assert {key: played[key] for key in expected} == expected


def test_ones_own_mode_lists_its_state_in_saved():
    class Mine(Mode):
        SAVED = ("count", "marks", "flag")

        def __init__(self, game):
            super().__init__(game)
            self.count, self.marks, self.flag = 0, [0, 0], False

    game, copy = (Game(Setup(), make_mode=Mine) for _ in range(2))
    game.begin()
    game.mode.count, game.mode.marks, game.mode.flag = -7, [0, 3], True
    restore(copy, capture(game))
    assert (copy.mode.count, copy.mode.marks, copy.mode.flag) == (-7, [0, 3], True)


def test_a_writer_fills_its_buffer_and_then_grows_it():
    writer = Writer(buffer := bytearray(4))
    writer.number(-300)
    assert (writer.size, len(buffer)) == (2, 4)
    writer.blob(b"abcd")
    writer.number(2**30 - 1)
    reader = Reader(bytes(buffer))
    assert (reader.number(), reader.blob(), reader.number(), reader.has_more()) == (-300, b"abcd", 2**30 - 1, False)


@pytest.mark.parametrize("move", ["hard_drop", "hold", "begin", "soft_drop"])
def test_no_move_acts_on_a_piece_that_has_locked(move):
    game = game_after("hard", "###....###", queue="I")
    before = capture(game)
    getattr(game, move)()
    game.turn(1)
    assert capture(game) == before


@pytest.mark.parametrize("attacker", [0, 1])
def test_a_battles_sides_are_equal(attacker):
    games = [Game(Setup(), make_mode=Side) for _ in range(2)]
    battle = Battle(games[0].mode, games[1].mode)
    one, other = games[attacker], games[1 - attacker]
    one.arrange([0b1111001111] * 2 + [1], [4], -1)
    for game in games:
        game.begin()
    one.press(HARD)
    assert (one.mode.sent, other.mode.incoming) == (1, 1)
    while not other.over:
        other.press(HARD)
    battle.referee()
    assert other.well.rows[0].bit_count() == 9 and (one.won, other.won) == (True, False)
