"""Reach a goal with a given number of pieces. The settings give both, and a position gives the well."""

from __future__ import annotations

from core.game import NOTHING_HELD
from core.gauges import LEFT, LINES, TIME
from core.lock import FULL
from core.modes import Mode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.game import Game

# Values of the setting `goal`. With the setting `count` as n, they ask for:
# n lines in all; n lines at once; a T-spin that clears n; a combo of n; an empty well.
CLEAR_LINES, CLEAR_AT_ONCE, T_SPIN, COMBO, PERFECT_CLEAR = range(5)


class _Puzzle(Mode):
    """A mode with no gravity, which ends when the goal is met or the pieces run out."""

    gauges = (TIME, LEFT, LINES)
    levels_rise = has_gravity = False

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        settings = game.setup.settings
        self._goal, self._count = settings.get("goal", CLEAR_LINES), settings.get("count", 1)
        self._pieces = settings.get("pieces", 1)
        self._allows_hold = bool(settings.get("hold"))

    def read(self, gauge: str) -> int:
        return self._pieces - self.game.pieces if gauge == LEFT else Mode.read(self, gauge)

    def previews(self) -> int:
        return min(max(0, self._to_come()), self.game.rules.previews)

    def allows_hold(self) -> bool:
        return self._allows_hold and (self.game.held != NOTHING_HELD or self._to_come() > 0)

    def entered(self) -> None:
        if self._to_come() < 0 and self.game.held != NOTHING_HELD:
            self.game.play_held()

    def locked(self) -> None:
        solved = self._is_solved()
        if solved or self.game.pieces >= self._pieces:
            self.game.end(solved)

    def _to_come(self) -> int:
        """How many of the puzzle's pieces are still in the queue. Those dealt after them aren't used."""
        game = self.game
        return self._pieces - game.pieces - game.piece.in_play - (game.held != NOTHING_HELD)

    def _is_solved(self) -> bool:
        game, lock = self.game, self.game.lock
        if self._goal == PERFECT_CLEAR:
            return lock.perfect
        if self._goal == CLEAR_LINES:
            return game.lines >= self._count
        if self._goal == COMBO:
            return game.longest_combo >= self._count
        return lock.lines >= self._count and (self._goal == CLEAR_AT_ONCE or lock.spin == FULL)


MODE = _Puzzle
