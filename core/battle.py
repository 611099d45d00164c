"""Two games that send each other garbage. A person, a bot or a linked player may play either side."""

from __future__ import annotations

from core.dice import Dice
from core.gauges import LINES, SENT, TIME
from core.modes import Mode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.game import Game


class Side(Mode):
    """The mode of one player in a battle.

    A clear first cancels incoming garbage, and the rest rises at the next lock that clears nothing. A side with no
    `battle` only counts what it has `sent`, and other code passes that to the other side's `receive`.
    """

    layout = "side"
    gauges = (TIME, SENT, LINES)
    tallies = ("sent",)

    def __init__(self, game: Game, levels_rise: bool = True) -> None:
        super().__init__(game)
        self.levels_rise = levels_rise
        self.sent = self.incoming = 0
        self.holes = Dice(game.setup.seed + 1)
        self.battle: Battle | None = None

    def read(self, gauge: str) -> int:
        return self.sent if gauge == SENT else Mode.read(self, gauge)

    def receive(self, rows: int) -> None:
        self.incoming += rows
        self.game.changed()

    def next_hole(self) -> int:
        """The column of the hole in the garbage that rises next."""
        holes = Dice(0)
        holes.a, holes.b, holes.c = self.holes.a, self.holes.b, self.holes.c
        return holes.below(self.game.well.width)

    def locked(self) -> None:
        game = self.game
        if game.lock.lines:
            cancelled = min(self.incoming, game.lock.garbage)
            self.incoming -= cancelled
            self.sent += game.lock.garbage - cancelled
            if self.battle:
                self.battle.opponent_of(self).receive(game.lock.garbage - cancelled)
        elif self.incoming:
            rows, self.incoming = self.incoming, 0
            if not game.add_garbage(rows, self.holes.below(game.well.width)):
                game.end(False)


class Battle:
    """Joins two sides, so that each one's garbage goes to the other."""

    def __init__(self, one: Side, other: Side) -> None:
        self.sides = (one, other)
        one.battle = other.battle = self

    def opponent_of(self, side: Side) -> Side:
        return self.sides[side is self.sides[0]]

    def referee(self) -> None:
        """A side wins when the other has topped out."""
        for side in self.sides:
            if side.game.over and not side.game.won:
                self.opponent_of(side).game.end(True)
