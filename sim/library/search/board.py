"""Sets of a piece's positions, each as one integer, so that a move is made from all of them at once.

The bits run down column 0, then down column 1, and so on. A fall is therefore the carry of an addition.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from core.rules import RuleSet
from core.shapes import Shape

TURNS = {"cw": 1, "ccw": 3, "180": 2}
# Each move of a route is a control's name, or the y to soft drop to. The last fall is left out.
Route = list[str | int]


class Turn(NamedTuple):
    """One rotation of one shape, with its wall kicks as bit shifts."""

    word: str
    state: int  # the state after the turn
    kicks: tuple[tuple[int, int], ...]  # in the order tried: the value for `Piece.kick`, and the distance in bits


class BitGrid:
    """The numbering of positions as bits for a well of one size, with a rule set's shapes and kicks in those terms."""

    def __init__(self, rules: RuleSet, width: int, ceiling: int, half_turns: bool = True) -> None:
        self.width, self.ceiling = width, ceiling
        words = [word for word in TURNS if word != "180" or (half_turns and rules.half_turns)]
        steps = [{word: list(_kick_steps(rules, shape, TURNS[word])) for word in words} for shape in rules.shapes]
        self.longest_kick = max(abs(dy) for turns in steps for kicks in turns.values() for _, dy in kicks)  # in rows
        self._margin = max(shape.height for shape in rules.shapes)
        # Each column ends in unused bits, so that no kick or shape reaches from its foot to the head of the next.
        self.stride = ceiling + self.longest_kick + self._margin
        self.turns = [
            [self._turn(shape, word, kicks) for word, kicks in steps[shape.index].items()] for shape in rules.shapes
        ]
        # Each shape's twin is the first state of its family that has the same cells.
        self.twins = [next(twin.state for twin in shape.family if twin.rows == shape.rows) for shape in rules.shapes]
        self._cells = [[dx * self.stride - dy + self._margin for dx, dy in shape.cells()] for shape in rules.shapes]
        self._inside = [self._rectangle(width - shape.width + 1, ceiling - shape.height + 1) for shape in rules.shapes]
        self.everywhere = self._rectangle(width, ceiling)
        self._row = lru_cache(4096)(self._floor_row)

    def place(self, x: int, y: int) -> int:
        """The number of that position's bit."""
        return x * self.stride + self.ceiling - 1 - y

    def point(self, place: int) -> tuple[int, int]:
        x, down = divmod(place, self.stride)
        return x, self.ceiling - 1 - down

    def solid(self, rows: Sequence[int]) -> int:
        """The filled cells of those rows."""
        cells = 0
        for y, row in enumerate(rows):
            cells |= self._row(row) >> y
        return cells

    def room(self, shape: Shape, solid: int) -> int:
        """The positions at which a shape fits."""
        solid <<= self._margin
        blocked = 0
        for offset in self._cells[shape.index]:
            blocked |= solid >> offset
        inside = self._inside[shape.index]
        return inside ^ inside & blocked

    def _turn(self, shape: Shape, word: str, steps: list[tuple[int, int]]) -> Turn:
        kicks = tuple((0 if word == "180" else n, dx * self.stride - dy) for n, (dx, dy) in enumerate(steps))
        return Turn(word, (shape.state + TURNS[word]) % len(shape.family), kicks)

    def _rectangle(self, width: int, height: int) -> int:
        column = (1 << max(height, 0)) - 1 << self.ceiling - max(height, 0)
        return sum(column << x * self.stride for x in range(width))

    def _floor_row(self, row: int) -> int:
        return sum(1 << self.place(x, 0) for x in range(self.width) if row >> x & 1)


grid_for = lru_cache(32)(BitGrid)


def _kick_steps(rules: RuleSet, old: Shape, quarters: int) -> Iterator[tuple[int, int]]:
    new = old.family[(old.state + quarters) % len(old.family)]
    for dx, dy in rules.kicks(old, quarters):
        yield dx - old.left + new.left, dy + old.depth - new.depth


def fall(positions: int, room: int) -> int:
    """Those positions, and all that they pass on their way down."""
    return (room + positions ^ room) & room | positions


def ground(room: int) -> int:
    """The positions at which a shape rests."""
    return room ^ room & room >> 1


def shaft(room: int, place: int) -> int:
    """A position, and those above it from which a piece falls through it."""
    head = (~room & (1 << place) - 1).bit_length()
    return (2 << place) - (1 << head)


def turned(positions: int, turn: Turn, room: int) -> Iterator[tuple[int, int, int]]:
    """Turn those positions. For each kick that some of them take, yield it, its distance and where they arrive."""
    for kick, distance in turn.kicks:
        arrived = (positions << distance if distance >= 0 else positions >> -distance) & room
        if arrived:
            yield kick, distance, arrived
            positions ^= arrived >> distance if distance >= 0 else arrived << -distance
            if not positions:
                return


def places(positions: int) -> list[int]:
    """The numbers of the bits that are set, lowest first."""
    found = []
    while positions:
        place = positions.bit_length() - 1
        found.append(place)
        positions ^= 1 << place
    found.reverse()
    return found
