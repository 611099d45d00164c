"""A flood fill of every position that a piece can reach. A tap takes no time, so only instant gravity limits it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from core.piece import NO_TURN
from core.shapes import Shape
from sim.library.search.board import BitGrid, fall, ground, turned
from sim.library.search.sky import sky_for

UNLIMITED = 1 << 30


class Step(NamedTuple):
    """One move, made from many positions."""

    word: str
    source: int  # the piece's state before the move
    state: int
    kick: int
    distance: int  # in bits
    arrived: int  # the positions after the move, before any fall


class FloodFill:
    """The search for one piece in one well. Each list of positions is indexed by the piece's state."""

    def __init__(self, grid: BitGrid, rows: list[int], shape: Shape, x: int, y: int, instant: bool) -> None:
        """`rows` are the well's, up to the top of the stack. `instant` means instant gravity."""
        self.grid, self.instant = grid, instant
        self.solid = solid = grid.solid(rows)
        self.family = family = shape.family
        self.start_state, self.start = shape.state, grid.place(x, y)
        self.twins = twins = grid.twins[family[0].index : family[0].index + len(family)]
        self.room: list[int] = []
        for state, twin in enumerate(twins):
            self.room.append(grid.room(family[state], solid) if twin == state else self.room[twin])
        self.ground = [ground(room) for room in self.room]
        sky = None if instant or y <= len(rows) else sky_for(grid, shape, self.start)
        self.sky = sky = sky if sky and len(rows) < sky.floor else None
        self.reached = [0] * len(family)
        if sky and sky.higher and len(rows) + grid.longest_kick < sky.floor:
            self.reached[:] = sky.higher  # marked as reached, so that the search doesn't go there

    def spread(self, moves_left: int = UNLIMITED, whole: bool = False) -> bool:
        """Fill `reached`. Returns False if that may take more than `moves_left` moves that start on the ground.

        Each round makes any falls and shifts in the air, and then one move that may use up a move reset. Unless `whole`
        is true, it stops as soon as every resting place has been reached.
        """
        states = range(len(self.family))
        arriving = [0] * len(states)
        arriving[self.start_state] = 1 << self.start
        if self.sky:
            arriving = self.sky.positions
        for _ in range(moves_left):
            fresh = [arriving[state] and self._settle(state, arriving[state], moves_left) for state in states]
            if not whole and self._rests_everywhere():
                return True
            arriving = self._moved(fresh)
            if not any(arriving):
                return True
        return False

    def resting(self) -> list[int]:
        """The resting places that were reached. States with the same cells are merged under the first of them."""
        rests = [0] * len(self.family)
        for state, twin in enumerate(self.twins):
            rests[twin] |= self.reached[state] & self.ground[state]
        return rests

    def steps(self, positions: list[int], wanted: list[int]) -> Iterator[Step]:
        """Yield each move from those positions that arrives at a `wanted` position."""
        stride = self.grid.stride
        for state, sources in enumerate(positions):
            if sources:
                if arrived := sources >> stride & self.room[state] & wanted[state]:
                    yield Step("left", state, state, NO_TURN, -stride, arrived)
                if arrived := sources << stride & self.room[state] & wanted[state]:
                    yield Step("right", state, state, NO_TURN, stride, arrived)
                for turn in self.grid.turns[self.family[state].index]:
                    if wanted[turn.state]:
                        for kick, distance, arrived in turned(sources, turn, self.room[turn.state]):
                            if arrived := arrived & wanted[turn.state]:
                                yield Step(turn.word, state, turn.state, kick, distance, arrived)

    def after_falling(self, state: int, positions: int) -> int:
        """Where a piece that arrives at those positions may make its next move."""
        passed = fall(positions, self.room[state])
        return passed & self.ground[state] if self.instant else passed

    def _settle(self, state: int, positions: int, moves_left: int) -> int:
        """Add to `reached` all that falls and free shifts lead to from those positions, and return what is new."""
        room, stride, known = self.room[state], self.grid.stride, self.reached[state]
        free_moves = room if moves_left == UNLIMITED else room ^ self.ground[state]
        may_stay = self.ground[state] if self.instant else -1
        settled = 0
        while (positions := fall(positions, room) & may_stay) != settled:
            settled, movable = positions, positions & free_moves
            positions |= (movable << stride | movable >> stride) & room
            if positions == settled:
                break
        self.reached[state] = known | settled
        return settled & ~known

    def _moved(self, positions: list[int]) -> list[int]:
        """The new positions that one move leads to. `turned` is inlined, because most of the time is spent here."""
        rooms, stride = self.room, self.grid.stride
        unreached = [room ^ reached for room, reached in zip(rooms, self.reached, strict=True)]
        arriving = [sources << stride | sources >> stride for sources in positions]
        for shape, sources in zip(self.family, positions, strict=True):
            for _, state, kicks in self.grid.turns[shape.index] if sources else ():
                room, untried = rooms[state], sources
                for _, distance in kicks if unreached[state] else ():
                    if arrived := (untried << distance if distance >= 0 else untried >> -distance) & room:
                        arriving[state] |= arrived
                        untried ^= arrived >> distance if distance >= 0 else arrived << -distance
                        if not untried:
                            break
        return [arrived & wanted for arrived, wanted in zip(arriving, unreached, strict=True)]

    def _rests_everywhere(self) -> bool:
        rests = self.resting()
        return [rests[twin] for twin in self.twins] == self.ground
