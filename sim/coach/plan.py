"""A shape to build, piece by piece, and the queues that can build it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from core.rules.modern import RULES
from core.shapes import KINDS
from sim.bots.engine import Cells
from sim.files.fumen.pages import MIRRORED
from sim.library.solver.reach import Reach
from sim.library.solver.tilings import Budget, Region, Tile

_DEALS = 400  # bags that are tried, before the pieces are simply dealt in an order that works
_STEPS = 3_000_000  # for proving that a plan can be built


class Part(NamedTuple):
    """One piece of a plan. Its y counts the rows that have been cleared, as if they were still there."""

    kind: str
    cells: Cells


class Plan:
    """Stages of pieces to place on some given rows. Within a stage, any order will do.

    Progress is `filled`, a set of the region's cells, which starts as `region.filled`.
    """

    def __init__(self, given: Sequence[int], stages: Sequence[Sequence[Part]]) -> None:
        self._given, self._parts = given, stages
        height = max(len(given), *(y + 1 for stage in stages for part in stage for _, y in part.cells))
        self.region = Region(RULES, given, height)
        self._stages = [[self._tile(part) for part in stage] for stage in stages]
        self.size = sum(map(len, stages))
        self._reach = Reach(self.region, Budget(1 << 60))
        self._playable: dict[int, list[Tile]] = {}

    def mirrored(self) -> Plan:
        last = RULES.width - 1

        def flipped(part: Part) -> Part:
            return Part(part.kind.translate(MIRRORED), tuple(sorted((last - x, y) for x, y in part.cells)))

        rows = [int(f"{row:0{RULES.width}b}"[::-1], 2) for row in self._given]
        return Plan(rows, [list(map(flipped, stage)) for stage in self._parts])

    def stage(self, filled: int) -> list[Tile]:
        """What is left of the first unfinished stage. Empty once all is built."""
        left = ([tile for tile in stage if not tile.cells & filled] for stage in self._stages)
        return next(filter(None, left), [])

    def built_rows(self) -> list[int]:
        """The well once all is built."""
        return self.region.rows_in_well(
            self.region.filled | sum(tile.cells for tiles in self._stages for tile in tiles)
        )

    def cells_in_well(self, tile: Tile, filled: int) -> Cells:
        rows = self.region.rows_left(filled)
        return tuple((x, rows.index(y)) for x, y in self.region.cells_of(tile.cells))

    def order(self, filled: int, pieces: str, may_hold: bool = True) -> list[Tile] | None:
        """A way to finish with these pieces, of which the first is held if any is."""
        stuck: set[tuple[int, str]] = set()

        def extend(filled: int, reserve: str, turn: int) -> list[Tile] | None:
            if not self.stage(filled):
                return []
            coming = pieces[turn : turn + 1]
            for tile in () if (filled, reserve) in stuck else self._next_tiles(filled):
                if tile.kind == coming or (tile.kind == reserve and (may_hold or turn > 1)):
                    rest = extend(filled | tile.cells, reserve if tile.kind == coming else coming, turn + 1)
                    if rest is not None:
                        return [tile, *rest]
            stuck.add((filled, reserve))
            return None

        return extend(filled, pieces[:1], 1)

    def any_order(self, random: Random) -> str:
        """The kinds in an order that builds it with no hold, or nothing if there is none. Raises OutOfSteps."""
        stuck, budget = set(), Budget(_STEPS)

        def extend(filled: int) -> str | None:
            if not self.stage(filled):
                return ""
            budget.spend(200)
            tiles = self._next_tiles(filled)
            for tile in random.sample(tiles, len(tiles)):
                if filled | tile.cells not in stuck and (rest := extend(filled | tile.cells)) is not None:
                    return tile.kind + rest
            stuck.add(filled)
            return None

        return extend(self.region.filled) or ""

    def _next_tiles(self, filled: int) -> list[Tile]:
        if filled not in self._playable:
            self._playable[filled] = self._reach.playable(self.stage(filled), filled)
        return self._playable[filled]

    def _tile(self, part: Part) -> Tile:
        left, ys = min(x for x, _ in part.cells), sorted({y for _, y in part.cells})
        rows = [sum(1 << x - left for x, y in part.cells if y == row) for row in ys]
        shape = next(shape for shape in RULES.shapes if list(shape.rows) == rows)
        return self.region.tile(shape, left, ys)


def bags(random: Random, pieces: int) -> str:
    """As many whole bags as it takes to have that many pieces."""
    return "".join(kind for _ in range(0, pieces, len(KINDS)) for kind in random.sample(KINDS, len(KINDS)))


def deals(plans: Iterable[Plan], random: Random) -> Iterator[tuple[Plan, str]]:
    """Endless queues, each with one of the plans that it can build.

    They are real bags. If those rarely or never fit, as in a long fumen, they are the plan's own pieces, shuffled.
    """
    plans, misses = list(plans), 0
    while True:
        random.shuffle(plans)
        queue = bags(random, plans[0].size + 4)  # some pieces beyond the plan, for hold and for what follows
        plan = next((plan for plan in plans if plan.order(plan.region.filled, queue)), None)
        misses = 0 if plan else misses + 1
        if plan:
            yield plan, queue
        elif misses >= _DEALS:
            yield plans[0], plans[0].any_order(random) + bags(random, 1)
