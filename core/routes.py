"""The shortest presses to each placement in an empty well, found by search."""

from __future__ import annotations

from core.piece import Piece
from core.well import Well
from core.words import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.rules import RuleSet
    from core.shapes import Shape

# A route is an integer with three bits a move, the last move lowest.
_TAP_LEFT, _TAP_RIGHT, _LEFT_WALL, _RIGHT_WALL, _CW, _CCW = range(1, 7)
_WORDS = ("just-drop", "tap-left", "tap-right", "to-left-wall", "to-right-wall", "clockwise", "anticlockwise")
_UNREACHED = 0o77777


class Routes:
    def __init__(self, rules: RuleSet) -> None:
        self._rules = rules
        self._probe = Piece(rules, Well(rules.width, rules.height))
        self._names = [say(word) for word in _WORDS]
        self._routes = [[_UNREACHED] * rules.width for _ in rules.shapes]
        for shape in rules.first_shapes:
            self._search(shape)

    def presses(self, shape: Shape, x: int) -> int:
        route, count = self._best(shape, x), 0
        while route:
            route >>= 3
            count += 1
        return count

    def describe(self, shape: Shape, x: int) -> str:
        """Such as "CW << >": turn, hold left to the wall, tap right."""
        route = self._best(shape, x)
        moves = [self._names[route >> 3 * place & 7] for place in range(self.presses(shape, x) - 1, -1, -1)]
        return " ".join(moves) or self._names[0]

    def _best(self, shape: Shape, x: int) -> int:
        """States that look alike, such as a flat S's two, are one placement."""
        best = _UNREACHED
        for other in shape.family:
            if other.rows == shape.rows:
                best = min(best, self._routes[other.index][x])
        return best

    def _search(self, first: Shape) -> None:
        spawn_x = self._rules.spawn_x(first)
        self._routes[first.index][spawn_x] = 0
        frontier = [(first, spawn_x)]
        moves = range(_TAP_LEFT, _CW if first.kind == "O" else _CCW + 1)
        for start, start_x in frontier:  # grows as it is walked: breadth first
            for move in moves:
                shape, x = self._after(start, start_x, move)
                if 0 <= x <= self._rules.width - shape.width and self._routes[shape.index][x] == _UNREACHED:
                    self._routes[shape.index][x] = self._routes[start.index][start_x] << 3 | move
                    frontier.append((shape, x))

    def _after(self, shape: Shape, x: int, move: int) -> tuple[Shape, int]:
        if move < _CW:
            return shape, (x - 1, x + 1, 0, self._rules.width - shape.width)[move - _TAP_LEFT]
        probe = self._probe
        probe.shape, probe.x, probe.y = shape, x, self._rules.height // 2
        probe.turn(1 if move == _CW else 3)
        return probe.shape, probe.x
