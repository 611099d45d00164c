"""The figures that the results show of a game. They are apart from that menu, which stays in memory during a replay."""

from __future__ import annotations

from core import catalog, gauges
from core.app.figures import clock, per_second, ratio
from core.dice import SEED_MASK
from core.words import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.game import Game

_MODERN_FIGURES = ("attack-a-minute", "spins", "best-combo")  # other rules reward none of these


def result_figures(game: Game, is_modern: bool) -> list[tuple[str, str]]:
    figures = [(gauges.SCORE, str(game.score)), (gauges.TIME, clock(game.ticks))]
    if catalog.ranking(game.setup.mode) != gauges.SCORE:
        figures.reverse()
    figures += [
        (gauges.LINES, str(game.lines)),
        ("pieces-a-second", per_second(game.pieces, game.ticks)),
        ("keys-a-piece", ratio(game.presses, game.pieces)),
        ("attack-a-minute", ratio(game.attack * 3600, game.ticks)[:-1]),
        ("fours", str(game.fours)),
        ("spins", str(game.spins)),
        ("best-combo", str(game.longest_combo)),
    ]
    figures += [(name, str(getattr(game.mode, name))) for name in game.mode.tallies]
    figures.append(("seed", str(game.setup.seed & SEED_MASK)))
    shows_all = is_modern or game.attack or game.spins
    return [(say(word), text) for word, text in figures if shows_all or word not in _MODERN_FIGURES]
