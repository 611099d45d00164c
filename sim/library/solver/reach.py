"""Says whether a tile can be played now: whether it is free, supported and within the controls' reach."""

from __future__ import annotations

from core.catalog import Setup
from core.game import Game
from sim.library.search.board import grid_for
from sim.library.search.flood import FloodFill
from sim.library.solver.tilings import Budget, Region, Tile

_FLOOD_STEPS = 200  # what one search for resting places costs, in the budget's steps
_HEADROOM = 4  # with so many empty rows under the spawn, a piece can surely turn and cross the well


class Reach:
    """Checks the tiles of one region, and remembers the searches that this takes."""

    def __init__(self, region: Region, budget: Budget, half_turns: bool = True) -> None:
        self._region, self._budget = region, budget
        self._game = Game(Setup())  # only for asking the rules where a piece spawns
        self._grid = grid_for(region.rules, region.width, self._game.well.ceiling, half_turns)
        self._has_open_sky = region.height + _HEADROOM <= region.rules.height
        self._resting: dict[tuple[int, str], list[int]] = {}

    def playable(self, tiles: list[Tile], filled: int, check_reach: bool = True) -> list[Tile]:
        region = self._region
        cleared = region.cleared(filled)
        supported = (filled ^ cleared) << 1 | region.floor
        supported |= cleared + (supported & cleared)  # support carries up through cleared rows
        return [
            tile
            for tile in tiles
            if tile.cells & supported and not tile.cells & filled and not tile.skipped & ~cleared
            if not check_reach or self._can_reach(tile, filled, cleared)
        ]

    def _can_reach(self, tile: Tile, filled: int, cleared: int) -> bool:
        if self._has_open_sky and not tile.shadow & (filled ^ cleared):
            return True
        if (filled, tile.kind) not in self._resting:
            self._resting[filled, tile.kind] = self._resting_places(tile, filled)
        place = self._grid.place(*self._region.corner_in_well(tile, filled))
        return bool(self._resting[filled, tile.kind][tile.shape.state] >> place & 1)

    def _resting_places(self, tile: Tile, filled: int) -> list[int]:
        self._budget.spend(_FLOOD_STEPS)
        rules, well, first = self._game.rules, self._game.well, tile.shape.family[0]
        well.rows[:] = (self._region.rows_in_well(filled) + [0] * well.ceiling)[: well.ceiling]
        well.survey()
        x, y = rules.spawn_x(first), rules.spawn_y(self._game, first)
        flood = FloodFill(self._grid, well.rows[: well.top], first, x, y, False)
        flood.spread()
        return flood.resting()
