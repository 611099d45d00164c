"""Tunes the strong bot's weights with an evolution strategy, and prints them as JSON for `StrongBot(weights=...)`.

It starts from a rough guess. Each generation tries random changes and their opposites on the same deals, and moves
towards those that did best. With no arguments, this makes the weights that the strong bot has.
"""

import argparse
import json
import random
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from operator import mul
from statistics import mean

import pocketmino

Weights = dict[str, int]
MODES: tuple[pocketmino.ModeName, ...] = ("endless", "survival")  # without garbage, and with
TICKS_A_PIECE = 20  # so that garbage has time to rise
FREE_ROW_REWARD, VISIBLE_ROWS = 0.025, 20  # a low stack survives a burst of garbage
# A row of garbage is worth 100. Weights that count many times in one stack need finer changes.
SPREAD, FINE_SPREAD = 35, 7
FINE = ("height", "over_8", "over_13", "over_hole", "step", "steep", "ready_more")
GUESS = {  # the others start at 0
    -250: "double triple four mini_spin",
    -150: "single wasted_t",
    -50: "spin_single hole sealed_hole over_hole pit deep_pit gap_0 gap_1",
    -20: "height over_8 over_13 step steep",
    50: "held_t gap_3 gap_4 ready_2 ready_3 shoulder",
    150: "back_to_back ready_4 ready_notch",
    300: "slot_0 slot_1 slot_2",
}
FIRST_RATE = 3  # the learning rate, which falls to a tenth of this


def fitness(weights: Weights, seed: int, pieces: int, nodes: int) -> float:
    """Rows of attack, plus a little for each row that is free after each piece."""
    total = 0.0
    for mode in MODES:
        game, bot = pocketmino.new_game(mode=mode, seed=seed), pocketmino.StrongBot(nodes, weights)
        while game.pieces < pieces and game.placements():
            game.place(bot.choose(game))
            game.tick(TICKS_A_PIECE * (mode == "survival"))
            total += FREE_ROW_REWARD * (VISIBLE_ROWS - len(game.field))
        total += game.garbage
    return total / (pieces * len(MODES))


def tune(options: argparse.Namespace) -> Weights:
    rng = random.Random(options.seed)
    weights = dict.fromkeys(pocketmino.StrongBot().weights, 0)
    if not options.from_zero:
        weights |= {name: weight for weight, names in GUESS.items() for name in names.split()}
    with ProcessPoolExecutor() as pool:
        for generation in range(options.generations):
            changes = [random_change(weights, rng) for _ in range(options.pairs)]
            changes += [{name: -step for name, step in change.items()} for change in changes]
            children = [{name: weights[name] + change[name] for name in weights} for change in changes]
            trial = partial(fitness, seed=rng.randrange(900_000), pieces=options.pieces, nodes=options.nodes)
            scores = list(pool.map(trial, children))
            # Ranks, from -1 to 1, so that one lucky game or one top-out doesn't outweigh the rest.
            ranks = [mean((score > other) - (score < other) for other in scores) for score in scores]
            rate = FIRST_RATE * (1 - 0.9 * generation / options.generations)
            for name in weights:
                weights[name] += round(rate * mean(map(mul, ranks, (change[name] for change in changes))))
            print(f"generation {generation + 1}: {mean(scores):.3f}", json.dumps(weights), file=sys.stderr)
    return weights


def random_change(weights: Weights, rng: random.Random) -> Weights:
    return {name: round(rng.gauss(0, FINE_SPREAD if name in FINE else SPREAD)) for name in weights}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for flag, default in {"generations": 40, "pairs": 16, "pieces": 200, "nodes": 300, "seed": 1}.items():
        parser.add_argument(f"--{flag}", type=int, default=default, help=f"by default {default}")
    parser.add_argument("--from-zero", action="store_true", help="start with every weight at 0")
    print(json.dumps(tune(parser.parse_args())))
