"""Measurements on this computer. Each yields rows: what was measured, the figure, and the goal if it has one."""

import contextlib
import io
import json
import os
import random
import tempfile
import time
from statistics import median

from core.catalog import Setup
from core.controls import CW, HARD, LEFT, RIGHT
from core.game import Game
from sim import cli
from tests import micropython_runner

_PIECES = 20_000


def _ours(placements):
    def new_game():
        game = Game(Setup())
        game.begin()
        return game

    game = new_game()
    for turns, dx in placements:
        for control in [CW] * turns + [LEFT if dx < 0 else RIGHT] * abs(dx) + [HARD]:
            game.press(control)
            game.release(control)
        game.tick()
        while not game.piece.in_play and not game.over:
            game.tick()
        if game.over:
            game = new_game()


def _theirs(placements):
    import tetris

    game = tetris.BaseGame(seed=1)
    for turns, dx in placements:
        for _ in range(turns):
            game.rotate()
        for _ in range(abs(dx)):
            game.drag(-1 if dx < 0 else 1)
        game.hard_drop()
        game.tick()
        if game.lost:
            game.reset()


def core():
    dice = random.Random(1)
    placements = [(dice.randrange(4), dice.randrange(-4, 6)) for _ in range(_PIECES)]
    seconds = {_ours: [], _theirs: []}
    for engine in [_ours, _theirs] * 3:
        began = time.process_time()
        engine(placements)
        seconds[engine].append(time.process_time() - began)
    ours, theirs = (_PIECES / min(times) for times in seconds.values())
    yield "Headless core, pieces a second", ours, None
    yield "PyPI's tetris, the same moves, pieces a second", theirs, None
    yield "Ours as a multiple of theirs", ours / theirs, -3


def thousand():
    seconds = []
    for seed in range(1, 11):
        began = time.perf_counter()
        with contextlib.redirect_stdout(io.StringIO()) as out:
            cli.main(["bot", "--json", "--seed", str(seed)])
        seconds.append(time.perf_counter() - began)
        assert json.loads(out.getvalue())["lines"] >= 1000
    yield "The bot's 1,000 lines, slowest of ten seeds, s", max(seconds), 20


def micropython():
    if not micropython_runner.EXECUTABLE:
        raise SystemExit(micropython_runner.MISSING)
    rows = [[int(word) for word in line.split()] for line in micropython_runner.run("long_game.py").splitlines()]
    for lines, free, microseconds in (rows[0], rows[len(rows) // 2 - 1], rows[-1]):
        yield f"MicroPython, the bot at {lines} lines: free heap, bytes", free, None
        yield f"MicroPython, the bot at {lines} lines: time a piece, us", microseconds, None


def terminal():
    from tests.sim.terminal import Terminal

    def session(seconds):
        """The processor time of a game that lasts so long, at five keys a second."""
        before = os.times()
        with tempfile.TemporaryDirectory() as home, Terminal("--mode", "zen", POCKETMINO_HOME=home) as game:
            game.playing()
            for key in "ax d " * seconds:
                game.send(key)
                game.read(0.2)
        after = os.times()
        return after.children_user + after.children_system - before.children_user - before.children_system

    starts = []
    for _ in range(5):
        began = time.perf_counter()
        with tempfile.TemporaryDirectory() as home, Terminal(POCKETMINO_HOME=home) as game:
            game.until("PLAY MARATHON")
            starts.append(time.perf_counter() - began)
    yield "Terminal that answers no query: start to title, median of 5, ms", 1000 * median(starts), 300
    yield "Terminal: share of a core in play, %", 100 * (session(21) - session(1)) / 20, 5


PARTS = (core, thousand, micropython, terminal)
