"""The strong bot's measurements. Nothing was tuned on these seeds."""

import time
from contextlib import closing

from core.catalog import Setup
from core.game import Game
from sim.bots.player import Player
from sim.bots.strong import BackgroundStrongEngine, StrongEngine

_ZEN_SEEDS = range(900_001, 900_004)
_ZEN_PIECES = 1500
_VERSUS_SEEDS = range(910_001, 910_021)


def _played(setup, pace, pieces):
    game = Game(setup)
    game.begin()
    player = Player(game, StrongEngine(), pace)
    while player.play(wait=True) and not game.over and game.pieces < pieces:
        game.tick()
    return game


def strong_bot():
    start = time.process_time()
    games = [_played(Setup(mode="zen", seed=seed), 2, _ZEN_PIECES) for seed in _ZEN_SEEDS]
    seconds, pieces = time.process_time() - start, sum(game.pieces for game in games)
    attacks = [100 * game.attack / game.pieces for game in games]
    yield f"rows of attack in 100 pieces of Zen, mean of {len(games)} games of 1,500", sum(attacks) / len(games), -70
    yield "the same, in the worst game", min(attacks), -60
    yield "top-outs", sum(game.mode.wipes for game in games), 0
    yield "pieces a second of process time, thinking and playing", pieces / seconds, -2


def _hard_pace():
    """That of versus-hard against someone who sends nothing, in pieces a second."""
    pieces = ticks = 0
    for seed in _VERSUS_SEEDS:
        game = Game(Setup(mode="versus-hard", seed=seed))
        game.begin()
        while not game.over:
            game.tick()
        pieces, ticks = pieces + game.mode.rival.pieces, ticks + game.ticks
    return 60 * pieces / ticks


def strong_bot_versus():
    pace = _hard_pace()
    games = [_played(Setup(mode="versus-hard", seed=seed), pace, _ZEN_PIECES) for seed in _VERSUS_SEEDS]
    minutes = sum(game.ticks for game in games) / 3600
    yield f"wins of {len(games)} against versus-hard, at its pace", sum(game.won for game in games), -19
    yield "pieces a minute of the strong bot", sum(game.pieces for game in games) / minutes, None
    yield "pieces a minute of versus-hard", sum(game.mode.rival.pieces for game in games) / minutes, None


def strong_bot_frames():
    game, costs = Game(Setup(mode="zen", seed=_ZEN_SEEDS[0])), []
    game.begin()
    with closing(BackgroundStrongEngine()) as engine:
        player = Player(game, engine)
        while game.pieces < 200:
            start = time.thread_time()
            has_ticked = player.keep_up(game.ticks + 1)
            costs.append(1000 * (time.thread_time() - start))
            if not has_ticked:
                time.sleep(0.005)
    yield "ms that the strong bot takes of the game's own thread, for each piece", sum(costs) / game.pieces, None
    yield "the same, at most in one tick", max(costs), 16


PARTS = [strong_bot, strong_bot_versus, strong_bot_frames]
