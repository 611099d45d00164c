import random
import time
from contextlib import closing
from copy import copy

import pytest

from core.catalog import Setup
from core.game import Game
from core.lock import FULL, MINI, NO_SPIN
from core.shapes import KINDS
from sim.bots import bitboard, evaluate, executor, search
from sim.bots.engine import Move, Situation
from sim.bots.hint import HintFinder
from sim.bots.moves import resting_places
from sim.bots.player import Player
from sim.bots.strong import BackgroundStrongEngine, StrongEngine
from tests.helpers import command, json_of
from tests.sim.bots.helpers import game_of, play_pieces, rows_of

FEW_NODES = 500
SLOT = """
    ####......
    ###...####
    ####.#####
"""
SPUN = Move("T", ((3, 1), (4, 0), (4, 1), (5, 1)), FULL)


def places_by_trying(game):
    """Moves the real piece every way, but for half turns."""
    places, seen, waiting = {}, set(), [game.piece]
    while waiting:
        piece = game.piece = waiting.pop()
        if piece.y == piece.ghost_y < 20:
            cells = bitboard.from_cells(piece.shape.cells(piece.x, piece.y))
            places[cells] = max(places.get(cells, NO_SPIN), game.rules.spin(game))
        if (piece.shape, piece.x, piece.y) not in seen:
            seen.add((piece.shape, piece.x, piece.y))
            for move, by in (("shift", -1), ("shift", 1), ("turn", 1), ("turn", 3), ("descend", 1)):
                if getattr(moved := copy(piece), move)(by):
                    waiting.append(moved)
    return places


@pytest.mark.parametrize("level", [1, 20])
def test_the_move_generator_finds_what_the_rules_allow(level):
    dice, spins = random.Random(level), set()
    for number, kind in enumerate((KINDS + "TTI") * 7):
        rows = ["".join(dice.sample("###.......", 10)) for _ in range((2, 4, 6, 17, 19, 3, 5)[number % 7])]
        game = game_of(" ".join(rows), kind, level)
        found = resting_places(bitboard.from_rows(game.well.rows), kind, level == 20)
        assert found == places_by_trying(game), (rows, kind)
        spins |= set(found.values())
    assert spins == {NO_SPIN, MINI, FULL}


def test_the_search_counts_garbage_as_the_rules_do():
    game = game_of()
    lock = game.lock
    for spin, most_lines in ((NO_SPIN, 4), (MINI, 2), (FULL, 3)):
        for lines in range(1, most_lines + 1):
            for combo in range(14):
                lock.spin, lock.lines, lock.combo, lock.perfect = spin, lines, combo, combo == 13
                game.back_to_back = combo % 3 == 1
                game.rules.score(game, lock)
                assert search.garbage(spin, lines, lock.back_to_back, combo, lock.perfect) == lock.garbage


def test_a_slot_is_worth_more_than_a_clean_stack_and_a_hole_less():
    def worth(picture):
        return evaluate.Evaluation().stack_value(bitboard.from_rows(rows_of(picture)))

    assert worth(SLOT) > worth("####.##### " * 2) > worth("####.##### ##.#.#####")
    assert worth(SLOT) == worth(" ".join(row[::-1] for row in SLOT.split()))


@pytest.mark.parametrize("level", [1, 8, 15, 19, 20])
@pytest.mark.parametrize("pace", [0.2, 2, 30])
def test_the_executor_holds_and_spins_at_any_gravity_and_pace(level, pace):
    game = game_of(SLOT, "OT", level)
    for _ in executor.carry_out(executor.first_reachable(game, [SPUN]), game, game, round(60 / pace)):
        game.tick()
    assert (game.pieces, game.lock.spin, game.lock.lines, game.guard) == (1, FULL, 2, 0)
    assert game.ticks == round(60 / pace) or (pace < 2 and game.ticks >= 29)


def test_the_executor_hurries_over_a_tower_that_the_fall_would_put_in_the_way():
    game = game_of("..#....... " * 12, "O", level=15)
    corner = Move("O", ((0, 0), (0, 1), (1, 0), (1, 1)), NO_SPIN)
    for _ in executor.carry_out(executor.first_reachable(game, [corner]), game, game, 30):
        game.tick()
    assert (game.pieces, game.lock.x, game.lock.y) == (1, 0, 0)


def test_at_a_low_level_the_taps_come_one_by_one():
    game, columns = game_of(queue="O"), set()
    corner = Move("O", ((0, 0), (0, 1), (1, 0), (1, 1)), NO_SPIN)
    for _ in executor.carry_out(executor.first_reachable(game, [corner]), game, game, 30):
        game.tick()
        columns.add(game.piece.x)
    assert columns == {0, 1, 2, 3, 4}


@pytest.mark.parametrize("level", [1, 20])
def test_it_spins_and_keeps_its_pace(level):
    game = game_of(level=level)
    game.mode.levels_rise = False
    play_pieces(Player(game, StrongEngine(FEW_NODES), 2.5), 70)
    assert game.spins >= 4 and game.attack >= 35 and game.ticks == 70 * 24


def test_it_gives_up_back_to_back_when_garbage_would_bury_it():
    def clears_at_once(incoming):
        situation = Situation(
            tuple(rows_of("#......... " + "######..## " * 2)), "OJLSZT", "I", back_to_back=True, incoming=incoming
        )
        return search.BeamSearch(FEW_NODES).suggest(situation)[0].cells == ((6, 0), (6, 1), (7, 0), (7, 1))

    assert clears_at_once(18) and not clears_at_once(0)


@pytest.mark.parametrize(("held", "queue"), [("", "OT"), ("T", "OI")])
def test_it_names_no_hold_that_it_does_not_have(held, queue):
    moves = search.BeamSearch(FEW_NODES).suggest(Situation(tuple(rows_of(SLOT)), queue, held, may_hold=False))
    assert {move.kind for move in moves} == {"O"}


def test_a_kept_beam_costs_one_layer(monkeypatch):
    game, judged = game_of(), []
    player = Player(game, StrongEngine(FEW_NODES))
    play_pieces(player, 5)
    monkeypatch.setattr(
        evaluate.Evaluation,
        "stack_value",
        lambda *known, real=evaluate.Evaluation.stack_value: judged.append(1) or real(*known),
    )
    play_pieces(player, 10)
    assert 10 * FEW_NODES / 2 < len(judged) < 10 * FEW_NODES * 1.6


def test_the_game_is_the_same_from_another_process_that_is_not_waited_for():
    here, apart = game_of(), game_of()
    play_pieces(Player(here, StrongEngine(FEW_NODES)), 12)
    with closing(BackgroundStrongEngine(FEW_NODES)) as engine:
        player = Player(apart, engine)
        assert not player.play()
        while apart.pieces < 12:
            if not player.keep_up(here.ticks + 1):
                time.sleep(0.001)
    assert (apart.well.rows, apart.score) == (here.well.rows, here.score)


def hint_for(game):
    with closing(HintFinder()) as finder:
        finder.ask(game_of())  # which the next question replaces
        finder.ask(game)
        while not (hint := finder.poll()):
            time.sleep(0.005)
    return hint


def test_a_hint():
    hint = hint_for(game_of(SLOT, "TOSZJL"))
    assert (hint.cells, hint.hold) == (SPUN.cells, False)


def test_a_hint_under_other_rules():
    game = Game(Setup("classic"))
    game.begin()
    hint = hint_for(game)
    assert len(hint.cells) == 4 and min(y for _, y in hint.cells) == 0


def test_the_command_records_what_it_reports(capsys, tmp_path):
    played = json_of(capsys, "bot", "--bot", "strong", "--seed", 7, "--lines", 6, "--json", "--record", tmp_path / "a")
    assert "full" in [lock["spin"] for lock in played["locks"]]
    assert json_of(capsys, "replay", tmp_path / "a", "--json") == played


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ("--bot strong --rules classic", "only by the modern rules"),
        ("--bot strong --mode combo", "10 wide"),
        ("--bot strong --pace 0", "from 0.1 to 30"),
        ("--bot strong --pace nan", "from 0.1 to 30"),
        ("--pace 2", "--pace is for"),
        ("--bot=", "takes strong"),
        ("--bot='", "no closing quotation"),
    ],
)
def test_what_the_command_refuses(capsys, arguments, says):
    status, out, err = command(capsys, "bot", "--json", *arguments.split())
    assert (status, out) == (2, "") and says in err
