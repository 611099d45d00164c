"""Finesse: the fewest presses that reach each placement in an empty well, found by breadth-first search."""

from __future__ import annotations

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
    """A rule set's finesse table."""

    def __init__(self, rules: RuleSet) -> None:
        self._rules = rules
        self._names = [say(word) for word in _WORDS]
        self._routes: list[list[int]] = [[]] * len(rules.shapes)  # for each shape, by its leftmost column
        ways = [self._way_of(first) for first in rules.first_shapes]
        for place, first in enumerate(rules.first_shapes):
            alike = rules.first_shapes[ways.index(ways[place])]  # in SRS, J, L, S and Z share the T's routes
            for shape, other in zip(first.family, alike.family):
                self._routes[shape.index] = [_UNREACHED] * rules.width if alike is first else self._routes[other.index]
            if alike is first:
                self._search(first)

    def presses(self, shape: Shape, x: int) -> int:
        route, count = self._best(shape, x), 0
        while route:
            route >>= 3
            count += 1
        return count

    def describe(self, shape: Shape, x: int) -> str:
        """The route as text, such as "CW << >": turn, DAS to the left wall, tap right."""
        return " ".join([self._names[move] for move in self.moves(shape, x)]) or self._names[0]

    def moves(self, shape: Shape, x: int) -> list[int]:
        """In order. From 1, they are a tap left and right, DAS left and right, and a turn right and left."""
        route = self._best(shape, x)
        return [route >> 3 * place & 7 for place in range(self.presses(shape, x) - 1, -1, -1)]

    def _best(self, shape: Shape, x: int) -> int:
        """The shortest route over all states that have the same cells, such as a flat S's two."""
        best = _UNREACHED
        for other in shape.family:
            if other.rows == shape.rows:
                best = min(best, self._routes[other.index][x])
        return best

    def _way_of(self, first: Shape) -> list[object]:
        """Everything that a piece's routes depend on. Pieces for which this is equal share their routes."""
        rules = self._rules
        way: list[object] = [rules.spawn_x(first), first.kind == "O"]
        return way + [(shape.left, shape.width, rules.kicks(shape, 1), rules.kicks(shape, 3)) for shape in first.family]

    def _search(self, first: Shape) -> None:
        routes, spawn_x = self._routes, self._rules.spawn_x(first)
        routes[first.index][spawn_x] = 0
        frontier = [(first, spawn_x)]
        for start, start_x in frontier:  # the list grows during the loop, which makes it a queue
            last_x = self._rules.width - start.width
            shifted = (start_x - 1, start_x + 1, 0, last_x)
            for move in range(_TAP_LEFT, _CW if first.kind == "O" else _CCW + 1):
                if move < _CW:
                    shape, x = start, shifted[move - _TAP_LEFT]
                    if not 0 <= x <= last_x:
                        continue
                else:
                    shape, x = self._turned(start, start_x, 1 if move == _CW else 3)
                if routes[shape.index][x] == _UNREACHED:
                    routes[shape.index][x] = routes[start.index][start_x] << 3 | move
                    frontier.append((shape, x))

    def _turned(self, shape: Shape, x: int, quarters: int) -> tuple[Shape, int]:
        """What `Piece.turn` does in open space, where only a wall can block a kick. That takes four times as long."""
        new = shape.family[(shape.state + quarters) % len(shape.family)]
        for dx, _ in self._rules.kicks(shape, quarters):
            new_x = x - shape.left + new.left + dx
            if 0 <= new_x <= self._rules.width - new.width:
                return new, new_x
        return shape, x
