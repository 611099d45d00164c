"""The resting places of one piece in one game, and a route to any of them."""

from __future__ import annotations

from functools import cached_property

from core.game import Game
from core.lock import NO_SPIN
from core.piece import FOR_EVER, INSTANT, NO_TURN, Piece
from core.shapes import Shape
from sim.library.search.board import Route, fall, grid_for, places, shaft
from sim.library.search.counted import counted_routes, has_moves_for
from sim.library.search.flood import UNLIMITED, FloodFill, Step
from sim.library.search.route import dropped_route, searched_route
from sim.library.search.spins import SpinChecker, may_spin

# A resting place: the first shape that has those cells, its position as the number of a bit, and the spin.
Rest = tuple[Shape, int, int]


class PieceSearch:
    """The search for one piece. The game mustn't change afterwards, because routes are found only on request."""

    def __init__(self, game: Game, piece: Piece) -> None:
        self.game, self.piece = game, piece
        well, rules = game.well, game.rules
        self.grid = grid_for(rules, well.width, well.ceiling)
        rows = well.rows[: well.top]
        self._flood = flood = FloodFill(self.grid, rows, piece.shape, piece.x, piece.y, piece.period == INSTANT)
        self._moves_left = rules.lock_restarts - piece.restarts if 0 < piece.lock_delay < FOR_EVER else UNLIMITED
        self._may_spin = may_spin(rules, flood)
        self._endings: dict[Rest, set[tuple[int, int]]] = {}  # where a spin is possible: each (state, kick) of arrival
        fits = flood.room[piece.shape.state] >> flood.start & 1  # some rule sets let a new piece overlap
        self._is_flooded = bool(fits) and flood.spread(self._moves_left, whole=any(self._may_spin))

    def rests(self) -> list[Rest]:
        if not self._is_flooded:
            return list(self._counted)
        flood = self._flood
        if any(self._may_spin):
            self._find_endings()
        return [
            (shape, place, NO_SPIN)
            for shape, resting, special in zip(flood.family, flood.resting(), self._may_spin, strict=True)
            for place in places(resting & ~special)
        ] + list(self._endings)

    def route(self, rest: Rest) -> Route:
        if self._is_flooded:
            route = self._flooded_route(rest)
            if len(route) <= self._moves_left or has_moves_for(self.piece, route):
                return route
        return self._counted[rest]

    def _flooded_route(self, rest: Rest) -> Route:
        flood, piece = self._flood, self.piece
        shape, place, _ = rest
        endings = self._endings.get(rest)
        if endings is None:
            if (route := dropped_route(flood, shape.state, place)) is not None:
                return route
            kicks = {kick for turns in self.grid.turns for turn in turns for kick, _ in turn.kicks}
            states = [state for state, twin in enumerate(flood.twins) if twin == shape.state]
            endings = {(state, kick) for state in states for kick in (*kicks, NO_TURN, piece.kick)}
        if place == flood.start and (piece.shape.state, piece.kick) in endings:
            return []
        return searched_route(flood, endings, place)

    def _find_endings(self) -> None:
        """For each place where a spin is possible, find the ways to arrive and the spin that each gives."""
        flood = self._flood
        start = Step("", flood.start_state, flood.start_state, self.piece.kick, 0, 1 << flood.start)
        arrivals: dict[tuple[int, int], int] = {}
        anyhow = [0] * len(flood.family)
        shafts = [
            sum(shaft(room, place) for place in places(special))
            for room, special in zip(flood.room, self._may_spin, strict=True)
        ]
        for _, _, state, kick, _, arrived in (start, *flood.steps(flood.reached, shafts)):
            anyhow[state] |= arrived
            if special := arrived & self._may_spin[state]:
                arrivals[state, kick] = arrivals.get((state, kick), 0) | special
        for state, room in enumerate(flood.room):
            fallen = fall(anyhow[state] << 1 & room, room) & self._may_spin[state]
            arrivals[state, NO_TURN] = arrivals.get((state, NO_TURN), 0) | fallen
        for (state, kick), arrived in arrivals.items():
            for place in places(arrived):
                rest = self._rest(flood.family[state], *self.grid.point(place), kick)
                self._endings.setdefault(rest, set()).add((state, kick))

    def _rest(self, shape: Shape, x: int, y: int, kick: int) -> Rest:
        place = self.grid.place(x, y)
        is_special = self._may_spin[shape.state] >> place & 1
        spin = self._spin_checker.spin(shape, x, y, kick) if is_special else NO_SPIN
        return shape.family[self._flood.twins[shape.state]], place, spin

    @cached_property
    def _spin_checker(self) -> SpinChecker:
        return SpinChecker(self.game)

    @cached_property
    def _counted(self) -> dict[Rest, Route]:
        routes: dict[Rest, Route] = {}
        for (shape, x, y, kick), route in counted_routes(self.piece, self.game.rules.half_turns).items():
            routes.setdefault(self._rest(shape, x, y, kick), route)
        return routes
