"""Finds an order in which to play a tiling, such that each piece is available, supported and reachable."""

from __future__ import annotations

from core.game import Game
from core.shapes import KINDS
from sim.library.search.board import grid_for
from sim.library.search.flood import FloodFill
from sim.library.solver.tilings import Budget, Region, Tile

Order = list[tuple[Tile, int]]  # each with the cells that are filled before it
_FLOOD_STEPS = 200  # what one search for resting places costs, in the budget's steps
_HEADROOM = 4  # with so many empty rows under the spawn, a piece can surely turn and cross the well


class Ordering:
    """A depth-first search for the order of a tiling's pieces, given the queue and hold."""

    def __init__(self, region: Region, game: Game, pieces: str, budget: Budget) -> None:
        """`game` is used only to ask the rules where a piece spawns."""
        self._region, self._game, self._budget = region, game, budget
        self._pieces = [*pieces, ""]
        self._has_open_sky = region.height + _HEADROOM <= game.rules.height
        self._resting: dict[tuple[int, str], list[int]] = {}
        self._by_kind: dict[str, list[Tile]] = {}
        self._stuck: set[tuple[int, str]] = set()

    def of(self, tiling: list[Tile]) -> Order | None:
        self._by_kind = {kind: [] for kind in ("", *KINDS)}
        for tile in tiling:
            self._by_kind[tile.kind].append(tile)
        # Checking reach is slow, and most tilings have no order even without that check.
        return self._first_order(check_reach=False) and self._first_order(check_reach=True)

    def _first_order(self, check_reach: bool) -> Order | None:
        self._stuck.clear()
        return self._extend(self._region.filled, self._pieces[0], 1, check_reach)

    def _extend(self, filled: int, reserve: str, turn: int, check_reach: bool) -> Order | None:
        """Order the remaining tiles. With hold there are two pieces to choose from: `reserve`, and the queue's next."""
        region = self._region
        if filled == region.whole:
            return []
        if (filled, reserve) in self._stuck:
            return None
        self._budget.spend(5)
        cleared = region.cleared(filled)
        supported = (filled ^ cleared) << 1 | region.floor
        supported |= cleared + (supported & cleared)  # support carries up through cleared rows
        coming = self._pieces[turn]
        for kind, kept in ((reserve, coming), (coming, reserve)):
            for tile in self._by_kind[kind]:
                is_playable = tile.cells & supported and not tile.cells & filled and not tile.skipped & ~cleared
                if is_playable and (not check_reach or self._can_reach(tile, filled, cleared)):
                    rest = self._extend(filled | tile.cells, kept, turn + 1, check_reach)
                    if rest is not None:
                        return [(tile, filled), *rest]
        self._stuck.add((filled, reserve))
        return None

    def _can_reach(self, tile: Tile, filled: int, cleared: int) -> bool:
        if self._has_open_sky and not tile.shadow & (filled ^ cleared):
            return True
        if (filled, tile.kind) not in self._resting:
            self._resting[filled, tile.kind] = self._resting_places(tile, filled)
        well = self._game.well
        place = grid_for(self._game.rules, well.width, well.ceiling).place(*self._region.corner_in_well(tile, filled))
        return bool(self._resting[filled, tile.kind][tile.shape.state] >> place & 1)

    def _resting_places(self, tile: Tile, filled: int) -> list[int]:
        self._budget.spend(_FLOOD_STEPS)
        rules, well, first = self._game.rules, self._game.well, tile.shape.family[0]
        rows = self._region.rows_in_well(filled)
        well.rows[:] = rows + [0] * (well.ceiling - len(rows))
        well.survey()
        grid = grid_for(rules, well.width, well.ceiling)
        flood = FloodFill(grid, rows[: well.top], first, rules.spawn_x(first), rules.spawn_y(self._game, first), False)
        flood.spread()
        return flood.resting()
