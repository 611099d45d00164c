"""The solver, the review, the strong bot and replays, as the library offers them."""

import json
import pickle
import random
from typing import get_args

import pytest

from core import catalog
from core.controls import HARD, HOLD, NAMES, REDO, UNDO
from core.replay.long_queue import capture_step
from core.replay.snapshot import capture
from sim import launcher
from sim.files.fumen.codec import decode
from sim.library import names
from sim.library.analysis import StrongBot, percent, review, solve
from sim.library.game import BadPlacement, load_replay, new_game
from sim.library.rules import build
from sim.library.scenarios import BadScenario
from sim.library.solver import perfect_clear
from sim.library.solver.patterns import queues_of
from sim.library.solver.tilings import OutOfSteps
from tests.helpers import ROOT

OPENER = "v115@9gE8DeG8CeH8BeG8CeA8JeAgH"
LOW = ["######....", "######...."]


def solved(capsys, *arguments):
    assert launcher.main(["solve", *arguments, "--json"]) == 0
    return json.loads(capsys.readouterr().out)


# The figures are solution-finder 1.43's.
@pytest.mark.parametrize(
    ("fumen", "pattern", "found"), [(OPENER, "*p4", (514, 840)), ("v115@GhA8DeA8CeB8DeF8DeF8JeAgH", "*!", (5028, 5040))]
)
def test_percent_agrees_with_solution_finder(capsys, fumen, pattern, found):
    answer = solved(capsys, fumen, "--percent", pattern, "--no-half-turns")
    assert (answer["solved"], answer["of"]) == found and len(answer["failed"]) == found[1] - found[0]
    assert percent(new_game(fumen=fumen), pattern, half_turns=False) == answer


@pytest.mark.parametrize("half_turns", [True, False])
def test_the_shared_search_agrees_with_one_for_each_queue(half_turns):
    game = new_game(field=["#........#", "##......##", "###....###", "####..####"])
    failed = set(percent(game, "[IOT]p2,*p4", half_turns=half_turns).failed)
    queues = random.Random(1).sample(queues_of("[IOT]p2,*p4"), 60)
    rows = [0b1111001111, 0b1110000111, 0b1100000011, 0b1000000001]
    alone = [perfect_clear(rows, queue, half_turns=half_turns) is None for queue in queues]
    assert [queue in failed for queue in queues] == alone and 0 < sum(alone) < 60


def test_percent_plays_the_held_piece():
    assert percent(new_game(field=LOW), "*").solved == 0
    assert percent(new_game(field=LOW, hold="O"), "*") == {"solved": 1, "of": 7, "failed": list("TILJSZ")}


@pytest.mark.parametrize(
    ("pattern", "count"),
    [("*p4", 840), ("T,*p3", 210), ("[IOT]p2", 6), ("*!", 5040), (" t，[^T]P2 ", 30), ("TI,*", 7), ("T;I;T", 2)],
)
def test_patterns(pattern, count):
    assert len(queues_of(pattern)) == count


@pytest.mark.parametrize(
    ("pattern", "cause"),
    [("*!,*!", "25,401,600 queues"), ("*p8", "draws more"), ("[TT]p2", "repeats"), ("T,X", "',X'"), ("", "0 queues")],
)
def test_a_bad_pattern_is_refused(capsys, pattern, cause):
    assert launcher.main(["solve", OPENER, "--percent", pattern]) == 2
    assert cause in capsys.readouterr().err


def test_all_lists_each_way_to_fill_the_rows_once(capsys):
    answer = solved(capsys, new_game(field=LOW).fumen(), "--percent", "*,*", "--all")
    assert sorted(page.rows[0][6:] for page in decode(answer["fumen"])) == ["IIII", "JJJJ", "LLLL", "OOOO"]
    assert (answer["solved"], answer["solutions"]) == (4, 4)


def test_a_long_search_tells_its_progress():
    told = []
    with pytest.raises(OutOfSteps):
        perfect_clear([], "SZ" * 25, 200_000, progress=lambda done, of: told.append(done))
    assert len(told) == 3 and told == sorted(told)


@pytest.mark.parametrize(
    "keys",
    [
        {"queue": "IOTSZJLIOTS"},
        {"field": LOW, "queue": "TOOSSSS"},
        {"field": LOW, "queue": "SZOOSSS", "inputs": ["hold", "left"], "fails": True},
        {"field": LOW, "queue": "JSSSSS", "hold": "J"},
    ],
)
def test_a_solution_is_placed_in_order(keys):
    fails = keys.pop("fails", False)
    game = new_game(**keys)
    solution = solve(game)
    assert game.pieces == 0 and (solution is None) == fails
    if solution:
        with pytest.raises(BadPlacement):
            game.place(solution[1])
        assert [game.place(placement) for placement in solution][-1].perfect


@pytest.mark.parametrize("keys", [{"rules": "classic"}, {"mode": "master"}])
def test_the_solver_says_what_it_cant_do(keys):
    with pytest.raises(ValueError, match="needs"):
        solve(new_game(**keys))


def played(bot, pieces, **keys):
    game = new_game(**keys)
    while game.pieces < pieces:
        placement = bot.choose(game)
        assert bot.choose(game) is placement
        assert game.place(placement).garbage == placement.attack
    return game


def test_the_strong_bot_attacks_and_its_weights_matter():
    game = played(StrongBot(200), 60, mode="zen")
    assert game.garbage > 15 and game.wipes == 0
    assert played(StrongBot(200, {"step": 50}), 5, mode="zen").locks != game.locks[:5]
    with pytest.raises(ValueError, match="unknown weight 'hloe'"):
        StrongBot(weights={"hloe": 1})
    with pytest.raises(ValueError, match="over"):
        StrongBot().choose(new_game(inputs=["hard"] * 30))


def test_a_replay_loads_at_its_end_or_at_a_piece_and_play_goes_on():
    game = played(StrongBot(30), 12)
    text = game.replay()
    assert load_replay("log\r\n" + text + "\r\n").result() == game.result()
    assert load_replay(text).replay() == text
    earlier = load_replay(text, 5)
    assert earlier.locks == game.locks[:4] and earlier.piece
    earlier.place(earlier.placements()[0])
    assert load_replay(earlier.replay()).result() == pickle.loads(pickle.dumps(earlier)).result() == earlier.result()
    for bad, piece in ((text, 0), (text, 14), ("nonsense", None), (b"", None)):
        with pytest.raises(ValueError, match="replay"):
            load_replay(bad, piece)


@pytest.mark.parametrize("path", sorted((ROOT / "tests/fixtures").rglob("*.pmr"))[::3], ids=lambda path: path.stem)
def test_released_replays_load(path, capsys):
    launcher.main(["replay", str(path), "--json"])
    assert load_replay(path.read_text("utf-8")).result() == json.loads(capsys.readouterr().out)


def test_a_mistake_leads_to_its_position():
    text = new_game(mode="practice", inputs=["hard", "hard", "undo", "left", "hard", "hard", "hard", 1]).replay()
    found = review(text)
    assert found.pieces == 4 and found.mistakes and json.loads(json.dumps(found)) == found
    for mistake in found.mistakes:
        cells = [placement.cells for placement in load_replay(text, mistake.piece).placements()]
        assert mistake.cells in cells and mistake.better in cells


def test_what_a_game_tells():
    game = new_game(field=["LL#######."] * 5, queue="IIO", inputs=["cw", *["right"] * 4, "hard", "next"])
    assert (game.combo, game.back_to_back, game.may_hold, game.incoming) == (1, True, True, 0)
    game.play(["hold"])
    assert not game.may_hold and game.full_height > game.height
    game.play(["hard"])
    assert game.combo == 0 and game.kinds == ["....OO....", "....OO....", "LL#######."]
    versus = new_game(mode="versus-hard")
    while not versus.incoming:
        versus.place(min(versus.placements(), key=lambda each: max(y for _, y in each.cells)))
        versus.tick(200)
    assert not versus.over


@pytest.mark.parametrize("keys", [{"mode": "survival"}, {"rules": "tall"}, {"mode": "dig"}])
def test_kinds_follow_the_field(keys):
    game = new_game(**keys)
    while not game.over and game.pieces < 40:
        game.place(min(game.placements(), key=lambda each: sum(y for _, y in each.cells)))
        assert ["".join(cell if cell == "." else "#" for cell in row) for row in game.kinds] == game.field
        lock = game.locks[-1]
        assert lock.lines or game.over or {game.kinds[-1 - y][x] for x, y in lock.cells} == {lock.kind}
        game.tick(30)


def test_kinds_fall_with_a_clear():
    game = new_game(field=["####.#####"], queue="T")
    game.place(next(each for each in game.placements() if {(4, 0), (3, 1), (5, 1)} <= set(each.cells)))
    game.tick(30)
    assert game.kinds == ["...TTT...."]


@pytest.mark.parametrize("settings", [{}, {"undo_depth": 3}])
def test_undo_keeps_the_kinds_and_a_long_queue(settings):
    game = new_game(mode="practice", settings=settings, queue="IOTSZJL" * 700, inputs=["hard", "hard"])
    before = game.kinds, game.fumen()
    game.play(["hard", "hard", "undo", "undo"])
    assert (game.kinds, game.fumen()) == before


def test_a_step_of_undo_doesnt_hold_a_long_queue():
    short, long = (new_game(mode="practice", queue="I" * count, inputs=["hard"]) for count in (20, 5000))
    assert len(capture_step(long._game)) <= len(capture_step(short._game)) + 1


@pytest.mark.parametrize("rules", ["modern", "tall", "plain"])
@pytest.mark.parametrize("length", range(1, 14))
def test_undo_and_redo_keep_a_queue_as_whole_snapshots_do(rules, length):
    dice = random.Random(length)
    queue = "".join(dice.choices("IOTSZJL", k=length))
    games = [new_game(rules, "practice", queue=queue, settings={"undo_depth": depth})._game for depth in (0, 100)]
    for _ in range(60):
        act, what = dice.choice([("press", HOLD), ("press", HARD), ("signal", UNDO), ("signal", REDO)])
        for game in games:
            getattr(game, act)(what)
        assert capture(games[0]) == capture(games[1])


def test_the_literals_are_the_catalogs():
    assert list(get_args(names.RulesName)) == [name for name in catalog.rule_names() if not catalog.is_own(name)]
    assert get_args(names.ModeName) == (*catalog.modes("modern"), "puzzle", "match")
    assert get_args(names.ControlName) == (*NAMES, "undo")


def test_seeds():
    assert new_game(seed=None).seed == 1
    games = [new_game(seed="random") for _ in range(3)]
    assert len({game.seed for game in games}) > 1 and new_game(seed=games[0].seed).next == games[0].next


def test_errors_name_the_cause():
    import numpy

    with pytest.raises(BadScenario, match="rules: int is neither"):
        new_game(rules=int)
    with pytest.raises(BadScenario, match="row 1 isn't a string"):
        new_game(field=numpy.zeros((2, 10)))
    with pytest.raises(ValueError, match="no pictures of O"):
        build(I="####")


def test_a_name_is_not_shared():
    name = {"tags": []}
    game = new_game(name=name)
    game.copy().result()["name"]["tags"].append(1)
    name["tags"].append(2)
    assert game.result()["name"] == {"tags": []}


def test_main_returns_a_status_for_any_arguments(capsys):
    assert (launcher.main(["--version"]), launcher.main(["--nonsense"])) == (0, 2)
    assert "--nonsense" in capsys.readouterr().err
