"""Finds a perfect clear: tilings.py fills the empty cells with pieces, and ordering.py finds an order to play them in.

That is far quicker than trying every placement of every piece, most of which lead to wells that nothing can fill.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from core.rules.modern import RULES
from core.shapes import Shape
from sim.library.solver.ordering import Ordering
from sim.library.solver.tilings import Budget, Region, Tilings

MAX_STEPS = 20_000_000


class Move(NamedTuple):
    """One piece of a solution, at its place in the well after the clears so far."""

    shape: Shape
    x: int
    y: int

    @property
    def kind(self) -> str:
        return self.shape.kind

    @property
    def cells(self) -> tuple[tuple[int, int], ...]:
        return tuple(self.shape.cells(self.x, self.y))


def perfect_clear(
    rows: Sequence[int],
    pieces: str,
    steps: int = MAX_STEPS,
    lines: int = RULES.height,
    may_hold: bool = True,
    half_turns: bool = True,
    progress: Callable[[int, int], None] | None = None,
) -> list[Move] | None:
    """Find a perfect clear with the fewest pieces, under modern rules with no gravity, or return None.

    `rows` run up from the floor, and none is full. `pieces` begin with the one that is held, if any. It clears at most
    `lines`. Raises OutOfSteps if the search gives up.
    """
    budget = Budget(steps, progress)
    for region, count in regions(rows, len(pieces), lines):
        usable = pieces[: count + 1]  # one extra, because any one piece may stay in hold
        ordering = Ordering(region, usable, budget, may_hold, half_turns)
        for tiling in Tilings(region, usable, budget):
            if order := ordering.of(tiling):
                return [Move(tile.shape, *region.corner_in_well(tile, before)) for tile, before in order]
    return None


def regions(rows: Sequence[int], pieces: int, lines: int = RULES.height) -> Iterator[tuple[Region, int]]:
    """Each height at which so many pieces or fewer could fill the well, lowest first, with how many that takes."""
    filled = sum(row.bit_count() for row in rows)
    for height in range(max(len(rows), 1), lines + 1):
        count, odd_cells = divmod(height * RULES.width - filled, 4)
        if count <= pieces and not odd_cells:
            yield Region(RULES, rows, height), count
