"""Finds the best placement of the piece in play. Each step evaluates one, so the work can span ticks."""

from __future__ import annotations

from core.bot.judge import Judge
from core.piece import Piece

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.game import Game

_WORST = -0x3FFFFFFF
_SPOILS_THE_FOUR = -20000
_CLEARS_FOUR = 30000
_ROOM_TO_TURN = 2  # rows that a piece may have to drop before it can turn, in a well with a closed top


class Search:
    """Tries each orientation, moving a probe (a copy of the piece) to the left wall and then to the right one."""

    layout = "search"

    def __init__(self, game: Game, ambition: int) -> None:
        self._game = game
        self._ambition = ambition
        self._judge = Judge(game.well)
        self.probe = Piece(game.rules, game.well)
        self.start()

    def start(self) -> None:
        piece = self._game.piece
        self.quarters = 0
        self.dx = 0  # the direction in which the probe moves; 0 before an orientation's first placement
        self.value = _WORST
        self.best_state, self.best_x = piece.shape.state, piece.x
        self.kept_open = self._column_for_fours()

    def step(self) -> bool:
        """Evaluate one more placement. Returns False when there is none left."""
        probe = self.probe
        while self.quarters < 4:
            if not self.dx:
                found = self._is_new_orientation() and self._turn_probe()
                self.dx = -1
            else:
                found = probe.shift(self.dx)
                if not found and self.dx < 0:
                    self.dx = 1
                    found = self._turn_probe() and probe.shift(1)
            if found:
                self._judge_probe()
                return True
            self.quarters += 1
            self.dx = 0
        return False

    def _column_for_fours(self) -> int:
        """The mask of the last column, kept empty for an I while the stack is low and has no holes; otherwise 0."""
        well = self._game.well
        if well.top >= self._ambition or well.heights[-1]:
            return 0
        for y in range(1, well.top):
            if well.rows[y] & ~well.rows[y - 1]:
                return 0
        return 1 << well.width - 1

    def _is_new_orientation(self) -> bool:
        shape = self._game.piece.shape
        family = shape.family
        turned = family[(shape.state + self.quarters) % len(family)]
        for fewer in range(self.quarters):
            if family[(shape.state + fewer) % len(family)].rows == turned.rows:
                return False
        return True

    def _turn_probe(self) -> bool:
        """Put the probe where the piece is, and turn it as the bot would."""
        piece, probe = self._game.piece, self.probe
        probe.period = piece.period
        probe.enter(piece.shape, piece.x, piece.y)
        quarters = self.quarters
        for _ in range(1 if quarters == 3 else quarters):
            while not probe.turn(3 if quarters == 3 else 1):
                if piece.y - probe.y >= _ROOM_TO_TURN or not probe.descend(1):
                    return False
        return True

    def _judge_probe(self) -> None:
        probe = self.probe
        value = self._judge.value(probe.shape, probe.x, probe.ghost_y, self.kept_open)
        if self.kept_open and probe.x + probe.shape.width == self._game.well.width:
            value += _CLEARS_FOUR if self._judge.lines == 4 else _SPOILS_THE_FOUR
        if value > self.value:
            self.value = value
            self.best_state, self.best_x = probe.shape.state, probe.x
