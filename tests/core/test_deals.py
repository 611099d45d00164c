"""Each deal, statistically, with fixed seeds."""

from collections import Counter
from itertools import pairwise

import pytest

from core.catalog import Setup
from core.dice import Dice
from core.game import Game

DEALT = 28_000


def deal(rules, seed=1, count=DEALT):
    game = Game(Setup(rules, seed=seed))
    shapes = []
    for _ in range(count):
        shapes.append(game.rules.deal(game))
        game.queue[:] = [shapes[-1].index]
    return shapes


def assert_likely(observed, chances):
    """By chi-squared, at about one in ten thousand."""
    counts = Counter(observed)
    assert set(counts) == set(chances)
    statistic = sum((counts[key] - len(observed) * p) ** 2 / (len(observed) * p) for key, p in chances.items())
    freedom = len(chances) - 1
    assert statistic < freedom * (1 - 2 / (9 * freedom) + 3.7 * (2 / (9 * freedom)) ** 0.5) ** 3


def evenly(keys):
    return {key: 1 / len(keys) for key in keys}


def test_the_check_notices_a_loaded_die():
    with pytest.raises(AssertionError):
        assert_likely([0] * 5300 + [1] * 4700, evenly([0, 1]))


@pytest.mark.parametrize("seed", [1, 2])
def test_modern_deals_well_shuffled_bags(seed):
    kinds = "".join(shape.kind for shape in deal("modern", seed))
    bags = [kinds[at : at + 7] for at in range(0, DEALT, 7)]
    assert all(sorted(bag) == sorted("IOTSZJL") for bag in bags)
    for place in range(6):
        pairs = [a + b for a in "IOTSZJL" for b in "IOTSZJL" if a != b]
        assert_likely([bag[place : place + 2] for bag in bags], evenly(pairs))


def test_neighbouring_seeds_deal_unrelated_games():
    firsts = [deal("modern", seed, 1)[0].kind for seed in range(3000)]
    assert_likely(list(pairwise(firsts))[::2], evenly([(a, b) for a in "IOTSZJL" for b in "IOTSZJL"]))


def test_classic_rolls_again_on_a_repeat():
    pairs = [(a.kind, b.kind) for a, b in pairwise(deal("classic"))]
    assert_likely(pairs, {(a, b): (2 if a == b else 9) / 56 / 7 for a in "IOTSZJL" for b in "IOTSZJL"})


def test_wide_is_even_over_19_orientations():
    assert_likely([shape.index for shape in deal("wide")], evenly(range(19)))


def test_tall_picks_a_piece_and_then_an_orientation():
    states = {"O": 1, "I": 2, "S": 2, "Z": 2, "T": 4, "J": 4, "L": 4}
    chances = {(kind, state): 1 / 7 / count for kind, count in states.items() for state in range(count)}
    assert_likely([(shape.kind, shape.state) for shape in deal("tall")], chances)


def test_plain_is_even_and_has_no_memory():
    pairs = [(a.kind, b.kind) for a, b in pairwise(deal("plain"))][::2]
    assert_likely(pairs, evenly([(a, b) for a in "IOTSZJL" for b in "IOTSZJL"]))


@pytest.mark.parametrize("seed", [0, -1, 32362, 2**30 - 1, 2**80 + 5])
def test_any_seed_gives_a_working_die(seed):
    dice = Dice(seed)
    assert_likely([dice.below(10) for _ in range(3000)], evenly(range(10)))
