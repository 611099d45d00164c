"""The sky is the empty space above the stack. A piece's moves there are the same in every well, so they are cached."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from core.shapes import Shape
from sim.library.search.board import BitGrid, Route, places, turned


class Sky(NamedTuple):
    """Where a new piece can go without falling, valid while the stack is lower than `floor`. Lists are by state."""

    floor: int
    positions: list[int]  # those that turning and then shifting lead to
    routes: dict[tuple[int, int], Route]  # to each of those, by state and column
    shortest: dict[tuple[int, int], Route]  # the shortest among states with the same cells
    # The positions above those, which the search can skip. None unless the piece can take every state in the sky.
    higher: list[int] | None


@lru_cache(1024)
def sky_for(grid: BitGrid, shape: Shape, start: int) -> Sky:
    family = shape.family
    rooms = [grid.room(other, 0) for other in family]
    turns: dict[int, tuple[int, Route]] = {shape.state: (start, [])}
    for state in (waiting := [shape.state]):
        place, route = turns[state]
        for turn in grid.turns[family[state].index]:
            for _, distance, _ in turned(1 << place, turn, rooms[turn.state]):
                if turn.state not in turns:
                    turns[turn.state] = place + distance, [*route, turn.word]
                    waiting.append(turn.state)
    positions, higher = [0] * len(family), [0] * len(family)
    routes: dict[tuple[int, int], Route] = {}
    shortest: dict[tuple[int, int], Route] = {}
    for state, (place, route) in turns.items():
        start_x, y = grid.point(place)
        for x in range(grid.width - family[state].width + 1):
            positions[state] |= 1 << grid.place(x, y)
            higher[state] |= rooms[state] & (1 << grid.place(x, y)) - (1 << x * grid.stride)
            routes[state, x] = whole = route + ["right" if x > start_x else "left"] * abs(x - start_x)
            goal = grid.twins[family[state].index], x
            shortest[goal] = min(shortest.get(goal, whole), whole, key=len)
    lowest = min(grid.point(places(mask)[0])[1] for mask in positions if mask)
    return Sky(lowest, positions, routes, shortest, higher if len(turns) == len(family) else None)
