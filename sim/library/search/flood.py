"""Every position that a piece can reach. A tap takes no time, so only instant fall limits where it can go."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from core.piece import NO_TURN
from core.shapes import Shape
from sim.library.search.board import Grid, fall, ground, turned
from sim.library.search.sky import sky_for

UNLIMITED = 1 << 30


class Step(NamedTuple):
    """One move, made from many positions."""

    word: str
    source: int  # the state before
    state: int
    kick: int
    distance: int  # in bits
    arrived: int  # the positions after, before any fall


class Flood:
    """One piece in one well. Lists of positions are by the piece's state."""

    def __init__(self, grid: Grid, rows: list[int], shape: Shape, x: int, y: int, instant: bool) -> None:
        """`rows` are the well's, up to the top of the stack."""
        self.grid, self.instant = grid, instant
        self.solid = solid = grid.solid(rows)
        self.family = family = shape.family
        self.start_state, self.start = shape.state, grid.place(x, y)
        self.twins = twins = grid.twins[family[0].index : family[0].index + len(family)]
        self.room: list[int] = []
        for state, twin in enumerate(twins):
            self.room.append(grid.room(family[state], solid) if twin == state else self.room[twin])
        self.ground = [ground(room) for room in self.room]
        self.reached = [0] * len(family)
        sky = None if instant or y <= len(rows) else sky_for(grid, shape, self.start)
        self.sky = sky if sky and len(rows) < sky.floor else None

    def spread(self, moves_left: int = UNLIMITED, whole: bool = False) -> bool:
        """Fill `reached`. False if that may take more than `moves_left` moves that start on the ground.

        Unless the `whole` is wanted, this stops once the piece has rested wherever it could.
        """
        states = range(len(self.family))
        reached, stride = self.reached, self.grid.stride
        free_moves = [-1] * len(states) if moves_left == UNLIMITED else [~resting for resting in self.ground]
        arriving = [0] * len(states)
        arriving[self.start_state] = 1 << self.start
        if self.sky:
            arriving = self.sky.positions
            reached[:] = self.sky.higher or reached
        grounded = [0] * len(states)  # whose moves count, and so wait for the next round
        for _ in range(moves_left):
            while any(arriving):
                fresh = [
                    arriving[state] and self._settle(state, arriving[state], free_moves[state]) for state in states
                ]
                if not whole and self._rests_everywhere():
                    return True
                arriving = [0] * len(states)
                for state in states:
                    if fresh[state]:
                        airborne = fresh[state] & free_moves[state]
                        grounded[state] |= fresh[state] ^ airborne
                        self._turn(state, airborne, arriving)
            for state in states:
                if grounded[state]:
                    arriving[state] |= (grounded[state] << stride | grounded[state] >> stride) & self.room[state]
                    self._turn(state, grounded[state], arriving)
                    grounded[state] = 0
            arriving = [arriving[state] & ~reached[state] for state in states]
            if not any(arriving):
                return True
        return False

    def resting(self) -> list[int]:
        """Where it rests. States that look alike are gathered under the first of them."""
        rests = [0] * len(self.family)
        for state, twin in enumerate(self.twins):
            rests[twin] |= self.reached[state] & self.ground[state]
        return rests

    def steps(self, positions: list[int]) -> Iterator[Step]:
        stride = self.grid.stride
        for state, sources in enumerate(positions):
            if sources:
                yield Step("left", state, state, NO_TURN, -stride, sources >> stride & self.room[state])
                yield Step("right", state, state, NO_TURN, stride, sources << stride & self.room[state])
                for turn in self.grid.turns[self.family[state].index]:
                    for kick, distance, arrived in turned(sources, turn, self.room[turn.state]):
                        yield Step(turn.word, state, turn.state, kick, distance, arrived)

    def after_falling(self, state: int, positions: int) -> int:
        """Where a piece that arrives at those positions may make its next move."""
        passed = fall(positions, self.room[state])
        return passed & self.ground[state] if self.instant else passed

    def _settle(self, state: int, positions: int, free_moves: int) -> int:
        """Add all that falls and shifts lead to, and return what is new."""
        room, stride, known = self.room[state], self.grid.stride, self.reached[state]
        while True:
            positions = self.after_falling(state, positions)
            movable = positions & free_moves
            wider = positions | (movable << stride | movable >> stride) & room
            if wider == positions or self.instant and self.after_falling(state, wider) == positions:
                self.reached[state] = known | positions
                return positions & ~known
            positions = wider

    def _turn(self, state: int, positions: int, arriving: list[int]) -> None:
        if positions:
            for turn in self.grid.turns[self.family[state].index]:
                room = self.room[turn.state]
                if unreached := room ^ self.reached[turn.state]:
                    for _, _, arrived in turned(positions, turn, room):
                        arriving[turn.state] |= arrived & unreached

    def _rests_everywhere(self) -> bool:
        rests = self.resting()
        return [rests[twin] for twin in self.twins] == self.ground
