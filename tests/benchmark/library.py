"""The library's figures."""

import json
import os
import random
import re
import shlex
import subprocess
import sys
import tempfile
import time
from statistics import median

from core.shapes import KINDS
from sim.library.analysis import StrongBot
from sim.library.analysis import review as reviewed
from sim.library.game import new_game
from sim.library.solver import perfect_clear

_PIECES = 2000
_DROPS = [(turns, dx) for turns in range(4) for dx in range(-4, 6)]


def _lowest(placements, dice):
    return min(placements, key=lambda placement: sum(y for _, y in placement.cells))


def _any(placements, dice):
    return dice.choice(placements)


def _ours(choose):
    """Seconds in `placements` and `place`, without the choosing."""
    dice, game, seconds = random.Random(1), new_game(mode="zen"), 0
    for _ in range(_PIECES):
        began = time.process_time()
        placements = game.placements()
        found = time.process_time()
        chosen = choose(placements, dice)
        seconds += found - began - time.process_time()
        game.place(chosen)
        seconds += time.process_time()
    return seconds


def _theirs(pieces):
    """It has no search, so this is the least that one would do: try each turn and column, note the cells, and drop."""
    import tetris

    dice, game = random.Random(1), tetris.BaseGame(seed=1)
    began = time.process_time()
    for _ in range(pieces):
        piece, found = game.piece, set()
        start = piece.x, piece.y, piece.r, piece.minos
        for turns, dx in [*_DROPS, dice.choice(_DROPS)]:
            piece.x, piece.y, piece.r, piece.minos = start
            for _ in range(turns):
                game.rotate()
            game.drag(dx)
            game.soft_drop(game.board.shape[0])
            found.add(frozenset((piece.x + x, piece.y + y) for x, y in piece.minos))
        game.hard_drop()
        if game.lost:
            game.reset()
    return time.process_time() - began


def library():
    for label, choose in (("the lowest", _lowest), ("one at random", _any)):
        seconds = min(_ours(choose) for _ in range(3))
        yield f"placements() and place(), choosing {label}, pieces a second", _PIECES / seconds, -2000
    yield "PyPI's tetris, trying plain drops only, pieces a second", 100 / min(_theirs(100) for _ in range(3)), None
    game = new_game()
    began = time.process_time()
    for _ in range(_PIECES):
        game.copy()
    yield "copy(), us", (time.process_time() - began) / _PIECES * 1e6, None


def _undos(queue):
    game, began = new_game(mode="practice", queue="T" * queue), time.process_time()
    for _ in range(500):
        game.play(["hard", "undo"])
    return time.process_time() - began


def undo():
    for queue in (14, 5000):
        yield f"500 drops and undos with a queue of {queue}, ms", 1000 * min(_undos(queue) for _ in range(5)), None


def solve():
    dice, seconds = random.Random(1), []
    for _ in range(50):
        queue = "".join(dice.sample(KINDS, 7) + dice.sample(KINDS, 4))
        began = time.process_time()
        perfect_clear([], queue)
        seconds.append(time.process_time() - began)
    yield "solve: an empty well and 11 pieces from bags, median of 50, ms", 1000 * median(seconds), None
    yield "solve: the slowest of those, ms", 1000 * max(seconds), None


_BOARDS = (
    ("v115@9gE8DeG8CeH8BeG8CeA8JeAgH", "*p4"),
    ("v115@GhA8DeA8CeB8DeF8DeF8JeAgH", "*p7"),
    ("###.....## ###....### ###...#### ###....###", "I,*p4"),
    ("######.... ######.... ######.... ######....", "T,*p4"),
    ("####...... ####...... ####...... ####......", "*p7"),
    ("#........# ##......## ###....### ####..####", "[IOT]p2,*p4"),
    ("###....... ###....... ###....... ###.......", "*p7"),
    ("..#....... ###..#.... ####.##..#", "[^T]!,*p2"),
)


def _timed(*command):
    """Its output, and its seconds of CPU, start-up included."""
    with tempfile.TemporaryDirectory() as folder:
        before = os.times()
        out = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True).stdout
        return out, sum(os.times()[2:4]) - sum(before[2:4])


def percent():
    """With SOLUTION_FINDER set to its command, such as `java -jar /some/sfinder.jar`, that is run too."""
    theirs = shlex.split(os.environ.get("SOLUTION_FINDER", ""))
    for number, (board, pattern) in enumerate(_BOARDS, 1):
        fumen = board if "@" in board else new_game(field=board.split()).fumen()
        flags = ("--percent", pattern, "--no-half-turns", "--json")
        out, seconds = _timed(sys.executable, "-m", "pocketmino", "solve", fumen, *flags)
        found, goal = "{solved}/{of}".format(**json.loads(out)), None
        if theirs:
            out, their_seconds = _timed(*theirs, "percent", "-t", fumen, "-p", pattern, "-th", "1")
            assert re.search(rf"success = .*\({found}\)", out), out
            goal = round(1000 * their_seconds)
        yield f"board {number}, {pattern}, {found}: ms of CPU; any goal is solution-finder's", 1000 * seconds, goal


def _steps_a_second(env, steps, choose):
    """Random play, with the resets that it needs, but without the choosing."""
    dice, seconds = random.Random(1), 0
    _, info = env.reset(seed=1)
    for _ in range(steps):
        action = choose(dice, env, info)
        began = time.perf_counter()
        _, _, is_over, _, info = env.step(action)
        if is_over:
            _, info = env.reset()
        seconds += time.perf_counter() - began
    return steps / seconds


def _any_key(dice, env, info):
    return dice.randrange(env.action_space.n)


def _any_legal(dice, env, info):
    return dice.choice(info["action_mask"].nonzero()[0])


def gym():
    import gymnasium
    import tetris_gymnasium.envs  # noqa: F401
    from tetris_gymnasium.wrappers.grouped import GroupedActionsObservations

    import sim.library.gym  # noqa: F401

    theirs = "tetris_gymnasium/Tetris"
    for steps, count, choose, other in (
        ("keys", 20_000, _any_key, gymnasium.make(theirs)),
        ("placements", 500, _any_legal, GroupedActionsObservations(gymnasium.make(theirs))),
    ):
        envs = gymnasium.make("Pocketmino-v0", steps=steps), other
        ours, its = map(
            max, zip(*([_steps_a_second(env, count, choose) for env in envs] for _ in range(3)), strict=True)
        )
        yield f"Gymnasium, steps by {steps}, a second", ours, None
        yield "the same, in tetris-gymnasium", its, None
        yield "times as fast", ours / its, -10


def review():
    game, bot = new_game(mode="zen"), StrongBot(100)
    while game.pieces < 200:
        game.place(bot.choose(game))
    began = time.process_time()
    pieces = reviewed(game.replay()).pieces
    yield "review of a weak bot's game, pieces a second", pieces / (time.process_time() - began), -10


PARTS = (library, undo, solve, percent, gym, review)
