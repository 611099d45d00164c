"""What the terminal adds to the results of a match: both sides' figures, and the tally."""

from __future__ import annotations

from collections import defaultdict

from core.app.figures import per_second, ratio
from core.game import Game
from core.words import say
from sim.views.painted_well import PaintedWell

_Notes = list[tuple[str, str]]


class Tally:
    """The wins and losses of this run, against each rival."""

    def __init__(self) -> None:
        self._results: dict[str, dict[int, bool]] = defaultdict(dict)  # by rival, and then by the game's ticket

    def count(self, rival: str, ticket: int, game: Game) -> None:
        """A game may be counted twice, to no effect. One that was given up is neither won nor lost."""
        if game.mode.rival and game.over:
            self._results[rival][ticket] = game.won

    def note(self, rival: str) -> tuple[str, str]:
        results = list(self._results[rival].values())
        return _pair("wins", results.count(True), results.count(False))


def both_sides(game: Game, rival: Game) -> _Notes:
    def cleared(side: Game) -> int:
        return side.well.garbage_cleared if isinstance(side.well, PaintedWell) else 0

    sides = (game, rival)
    return [
        ("", say("both-sides")),
        _pair("pieces-a-second", *(per_second(side.pieces, side.ticks) for side in sides)),
        _pair("attack", *(side.attack for side in sides)),
        _pair("attack-a-minute", *(ratio(side.attack * 3600, side.ticks)[:-1] for side in sides)),
        _pair("garbage-cleared", *map(cleared, sides)),
    ]


def _pair(word: str, *figures: object) -> tuple[str, str]:
    return say(word), "{} {:>6}".format(*figures)
