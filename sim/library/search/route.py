"""The shifts and turns that bring a piece to rest in one place."""

from __future__ import annotations

from collections.abc import Container

from core.piece import NO_TURN
from sim.library.search.board import Route, shaft
from sim.library.search.flood import FloodFill, Step

# The acceptable ways to arrive. Each is a state, and the value of `Piece.kick` on arrival.
Endings = Container[tuple[int, int]]


def dropped_route(flood: FloodFill, twin: int, place: int) -> Route | None:
    """The route to a place that a plain drop reaches, which needs no search. None for any other place."""
    x = place // flood.grid.stride
    if flood.sky and shaft(flood.room[twin], place) & flood.sky.positions[twin]:
        return flood.sky.shortest[twin, x]
    return None


def searched_route(flood: FloodFill, endings: Endings, place: int) -> Route:
    """Find a route by breadth-first search, with one layer for each move. `flood` must have reached the place."""
    starts = dict(enumerate(flood.sky.positions)) if flood.sky else {flood.start_state: 1 << flood.start}
    layers = [[Step("", state, state, NO_TURN, 0, positions) for state, positions in starts.items()]]
    seen = [0] * len(flood.family)
    goal = 1 << place
    above = [shaft(room, place) ^ goal if (state, NO_TURN) in endings else 0 for state, room in enumerate(flood.room)]
    while layers[-1]:
        frontier = [0] * len(seen)
        for step in layers[-1]:
            _, _, state, kick, _, arrived = step
            if arrived & above[state]:
                return _way_back(flood, layers, step, _highest(arrived & above[state]))
            if arrived & goal and step.word and (state, kick) in endings:
                return _way_back(flood, layers, step, place)
            frontier[state] |= arrived
        for state, arrived in enumerate(frontier):
            frontier[state] = flood.after_falling(state, arrived) & ~seen[state]
            seen[state] |= frontier[state]
        layers.append(list(flood.steps(frontier, [~known | goal for known in seen])))
    raise LookupError("no route leads there")


def _way_back(flood: FloodFill, layers: list[list[Step]], step: Step, place: int) -> Route:
    """Trace the route back. Each move is made as high up as it can be, so that the piece drops in one go."""
    route: Route = []
    for layer in reversed(layers[:-1]):
        route.append(step.word)
        state, source = step.source, place - step.distance
        above = shaft(flood.room[state], source)
        place, step = min(
            (_highest(earlier.arrived & above), earlier)
            for earlier in layer
            if earlier.state == state and earlier.arrived & above
        )
        if place != source and not flood.instant:
            route.append(flood.grid.point(source)[1])
    route.reverse()
    return flood.sky.routes[step.state, place // flood.grid.stride] + route if flood.sky else route


def _highest(positions: int) -> int:
    """The highest of some positions in one column."""
    return (positions & -positions).bit_length() - 1
