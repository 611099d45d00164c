"""The ways to fill the bottom rows of a well with some pieces. A piece may be cut in two by rows that clear first."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from core.rules import RuleSet
from core.shapes import KINDS, Shape
from sim.library.search.board import places

_STEPS_A_LOOK = 50_000
_COUNT_BITS = 8  # the pieces that are left are counted in one integer, with so many bits for each kind
_COUNTS = {kind: (1 << _COUNT_BITS) - 1 << _COUNT_BITS * place for place, kind in enumerate(KINDS)}
_ONE = {kind: 1 << _COUNT_BITS * place for place, kind in enumerate(KINDS)}


class OutOfSteps(Exception):
    """The search has used up its budget without an answer."""


class Budget:
    """A limit on the search's work. It counts steps and not time, so that every computer gives the same answer."""

    def __init__(self, steps: int, progress: Callable[[int, int], None] | None = None) -> None:
        """`progress` is told now and then how many of the steps have gone."""
        self._steps = self._left = steps
        self._progress = progress
        self._next_look = max(0, steps - _STEPS_A_LOOK) if progress else 0

    def spend(self, steps: int) -> None:
        self._left -= steps
        if self._left < self._next_look:
            if self._left < 0 or not self._progress:
                raise OutOfSteps
            self._progress(self._steps - self._left, self._steps)
            self._next_look = max(0, self._left - _STEPS_A_LOOK)


class Tile(NamedTuple):
    """One piece at one place in the region."""

    kind: str
    cells: int
    skipped: int  # the cells of the rows that must have cleared before it
    shadow: int  # the cells above it
    shape: Shape


class Region:
    """The rows that are to clear. A set of cells is an integer whose bits run up each column, plus one unused bit."""

    def __init__(self, rules: RuleSet, rows: Sequence[int], height: int) -> None:
        self.rules, self.width, self.height, self.stride = rules, rules.width, height, height + 1
        self.floor = sum(1 << x * self.stride for x in range(self.width))
        self.whole = self.floor * ((1 << height) - 1)
        self.filled = sum(self.row(cells) << y for y, cells in enumerate(rows))

    def row(self, cells: int) -> int:
        return sum(1 << x * self.stride for x in range(self.width) if cells >> x & 1)

    def cleared(self, filled: int) -> int:
        """The cells of the full rows."""
        full, columns = filled, 1
        while 2 * columns <= self.width:
            full &= full >> columns * self.stride
            columns *= 2
        full &= full >> (self.width - columns) * self.stride
        return (full & (1 << self.height) - 1) * self.floor

    def cells_of(self, cells: int) -> list[tuple[int, int]]:
        """The sorted pairs (x, y) of a set of cells."""
        return sorted(divmod(bit, self.stride) for bit in places(cells))

    def rows_left(self, filled: int) -> list[int]:
        """The y of each row that hasn't cleared."""
        cleared = self.cleared(filled)
        return [y for y in range(self.height) if not cleared >> y & 1]

    def tile(self, shape: Shape, x: int, ys: Sequence[int]) -> Tile:
        """The shape with its left edge at x, and its rows at these heights."""
        cells = sum(self.row(row << x) << y for row, y in zip(shape.rows, ys, strict=True))
        skipped = sum(self.floor << y for y in range(ys[0], ys[-1]) if y not in ys)
        return Tile(shape.kind, cells, skipped, (self.whole + cells ^ self.whole) & self.whole & ~cells, shape)

    def rows_in_well(self, filled: int) -> list[int]:
        rows = [sum((filled >> x * self.stride + y & 1) << x for x in range(self.width)) for y in range(self.height)]
        return [row for row in rows if row != (1 << self.width) - 1]

    def corner_in_well(self, tile: Tile, filled: int) -> tuple[int, int]:
        x = ((tile.cells & -tile.cells).bit_length() - 1) // self.stride
        y = next(y for y in range(self.height) if tile.cells & self.floor << y)
        return x, y - (self.cleared(filled) & (1 << y) - 1).bit_count()


class Tilings:
    """Iterates over a region's tilings. It always fills the leftmost empty cell next, so each tiling comes once."""

    def __init__(self, region: Region, pieces: str, budget: Budget) -> None:
        self._region, self._budget = region, budget
        self._counts = sum(_ONE[kind] for kind in pieces)
        self._tiles: dict[int, list[Tile]] = {}  # by their first cell
        for shape in {(shape.kind, *shape.rows): shape for shape in reversed(region.rules.shapes)}.values():
            if shape.kind in pieces:
                for tile in self._tiles_of(shape):
                    self._tiles.setdefault(tile.cells & -tile.cells, []).append(tile)
        self._choices: dict[int, list[Tile]] = {}
        self._dead_ends: set[tuple[int, int, int | None]] = set()

    def __iter__(self) -> Iterator[list[Tile]]:
        """Tilings with the fewest cut pieces come first, because they are the likeliest to be playable."""
        empty = self._region.whole ^ self._region.filled
        for cuts in range(empty.bit_count() // 4):
            yield from self._fill(empty, self._counts, cuts, [])

    def in_any_order(self) -> Iterator[list[Tile]]:
        """This is quicker, if all of them are wanted."""
        return self._fill(self._region.whole ^ self._region.filled, self._counts, None, [])

    def _fill(self, empty: int, counts: int, cuts: int | None, tiles: list[Tile]) -> Iterator[list[Tile]]:
        is_dead_end = True
        choices = self._choices_for(empty)
        self._budget.spend(len(choices))
        for tile in choices:
            cuts_left = cuts - 1 if tile.skipped and cuts is not None else cuts
            if counts & _COUNTS[tile.kind] and cuts_left != -1:
                state = empty ^ tile.cells, counts - _ONE[tile.kind], cuts_left
                if not state[0]:
                    if not cuts_left:
                        is_dead_end = False
                        yield [*tiles, tile]
                elif state not in self._dead_ends:
                    yield from self._fill(*state, [*tiles, tile])
                    is_dead_end = is_dead_end and state in self._dead_ends
        if is_dead_end:
            self._dead_ends.add((empty, counts, cuts))

    def _choices_for(self, empty: int) -> list[Tile]:
        """The tiles that cover the first empty cell, and leave a space that some pieces could fill."""
        choices = self._choices.get(empty)
        if choices is None:
            tiles = self._tiles.get(empty & -empty, [])
            self._budget.spend(len(tiles))
            choices = self._choices[empty] = [
                tile
                for tile in tiles
                if tile.cells & empty == tile.cells and (tile.cells == empty or self._choices_for(empty ^ tile.cells))
            ]
        return choices

    def _tiles_of(self, shape: Shape) -> Iterator[Tile]:
        region = self._region
        for x in range(region.width - shape.width + 1):
            rows = [region.row(cells << x) for cells in shape.rows]
            for ys in combinations(range(region.height), shape.height):
                if not sum(row << y for row, y in zip(rows, ys, strict=True)) & region.filled:
                    yield region.tile(shape, x, ys)
