"""Tunes the strong bot's weights with an evolution strategy, and prints them as JSON for `StrongBot(weights=...)`.

Each generation tries some random changes on the same deals, and moves to the mean of the best quarter.
"""

import argparse
import json
import random
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import mean

import pocketmino

Weights = dict[str, int]
MODES: tuple[pocketmino.ModeName, ...] = ("endless", "survival")  # without garbage, and with
TICKS_A_PIECE = 20  # so that garbage has time to rise


def fitness(weights: Weights, seed: int, pieces: int, nodes: int) -> float:
    """Rows of attack, with a little for each piece that it survives."""
    total = 0.0
    for mode in MODES:
        game, bot = pocketmino.new_game(mode=mode, seed=seed), pocketmino.StrongBot(nodes, weights)
        while game.pieces < pieces and game.placements():
            game.place(bot.choose(game))
            game.tick(TICKS_A_PIECE * (mode == "survival"))
        total += game.garbage + 0.3 * game.pieces
    return total / (pieces * len(MODES))


def tune(weights: Weights, options: argparse.Namespace) -> Weights:
    rng = random.Random(options.seed)
    with ProcessPoolExecutor() as pool:
        for generation in range(options.generations):
            spread = 40 * (1 - 0.8 * generation / options.generations)
            children = [
                {name: round(rng.gauss(weight, spread)) for name, weight in weights.items()}
                for _ in range(options.children)
            ]
            trial = partial(fitness, seed=rng.randrange(900_000), pieces=options.pieces, nodes=options.nodes)
            ranked = sorted(zip(pool.map(trial, children), children, strict=True), key=lambda pair: -pair[0])
            best = ranked[: max(1, options.children // 4)]
            weights = {name: round(mean(child[name] for _, child in best)) for name in weights}
            print(f"generation {generation + 1}: {mean(score for score, _ in best):.3f}", file=sys.stderr)
    return weights


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for flag, default in {"generations": 60, "children": 24, "pieces": 200, "nodes": 150, "seed": 1}.items():
        parser.add_argument(f"--{flag}", type=int, default=default, help=f"by default {default}")
    parser.add_argument("--from-zero", action="store_true", help="start with every weight at 0, and not from ours")
    options = parser.parse_args()
    ours = pocketmino.StrongBot().weights
    print(json.dumps(tune(dict.fromkeys(ours, 0) if options.from_zero else ours, options)))
