"""What a finished game leaves for the score tables and the totals."""

from __future__ import annotations

from core import catalog
from core.dice import SEED_MASK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.game import Game


class Entry:
    """A line of a table. `value` is what ranks it: points, ticks, faults or a combo."""

    def __init__(self, initials: str, numbers: list[int]) -> None:
        self.initials = initials
        self.numbers = numbers
        self.value, self.ticks, self.lines, self.level, self.seed = numbers


class Result:
    """What a game adds to the tables and the totals. `numbers`: whether it counts, its entry's, and its totals."""

    def __init__(self, rules: str, mode: str, numbers: list[int], chosen_seed: bool = False) -> None:
        self.rules, self.mode, self.numbers, self.chosen_seed = rules, mode, numbers, chosen_seed
        counts, value, ticks, lines, level, seed, games, self.pieces, all_lines, fours, spins, all_ticks = numbers
        self.counts = bool(counts)
        self.entry = Entry("", [value, ticks, lines, level, seed])
        self.totals = [games, self.pieces, all_lines, fours, spins, all_ticks]
        self.splits: list[int] = []


def result_of(game: Game, chosen_seed: bool = False) -> Result:
    setup = game.setup
    value = game.mode.read(catalog.ranking(setup.mode))
    figures = [setup.level, setup.seed & SEED_MASK, value, game.ticks, game.lines, game.pieces, game.fours, game.spins]
    result = result_from(setup.rules, setup.mode, figures, game.won, chosen_seed)
    result.splits = list(game.mode.splits)
    return result


def result_from(rules: str, mode: str, figures: list[int], won: bool, chosen_seed: bool) -> Result:
    """A game on a chosen seed earns no place in a table, because its pieces could be known beforehand."""
    level, seed, value, ticks, lines, pieces, fours, spins = figures
    counts = (won if catalog.is_race(mode) else value > 0) and catalog.is_ranked(mode) and not chosen_seed
    numbers = [int(counts), value, ticks, lines, level, seed, 1, pieces, lines, fours, spins, ticks]
    return Result(rules, mode, numbers, chosen_seed)
