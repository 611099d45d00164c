"""Finds an order in which to play a tiling, such that each piece is available, supported and reachable."""

from __future__ import annotations

from sim.library.solver.reach import Reach
from sim.library.solver.tilings import Budget, Region, Tile

Order = list[tuple[Tile, int]]  # each with the cells that are filled before it


class Ordering:
    """A depth-first search for the order of a tiling's pieces, given the queue and hold."""

    def __init__(
        self, region: Region, pieces: str, budget: Budget, may_hold: bool = True, half_turns: bool = True
    ) -> None:
        """Without `may_hold`, the first of `pieces` is held, and the second has to be played first."""
        self._region, self._budget, self._may_hold = region, budget, may_hold
        self._pieces = [*pieces, ""]
        self._reach = Reach(region, budget, half_turns)
        self._tiling: list[Tile] = []
        self._stuck: set[tuple[int, str]] = set()

    def of(self, tiling: list[Tile]) -> Order | None:
        self._tiling = tiling
        # Checking reach is slow, and most tilings have no order even without that check.
        return self._first_order(check_reach=False) and self._first_order(check_reach=True)

    def _first_order(self, check_reach: bool) -> Order | None:
        self._stuck.clear()
        return self._extend(self._region.filled, self._pieces[0], 1, check_reach)

    def _extend(self, filled: int, reserve: str, turn: int, check_reach: bool) -> Order | None:
        """Order the remaining tiles. With hold there are two pieces to choose from: `reserve`, and the queue's next."""
        if filled == self._region.whole:
            return []
        if (filled, reserve) in self._stuck:
            return None
        self._budget.spend(5)
        coming = self._pieces[turn]
        kinds = (reserve, coming) if self._may_hold or turn > 1 else (coming,)
        at_hand = [tile for kind in kinds for tile in self._tiling if tile.kind == kind]
        for tile in self._reach.playable(at_hand, filled, check_reach):
            rest = self._extend(filled | tile.cells, coming if tile.kind == reserve else reserve, turn + 1, check_reach)
            if rest is not None:
                return [(tile, filled), *rest]
        self._stuck.add((filled, reserve))
        return None
