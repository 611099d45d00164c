"""Finds the perfect clears of many queues in one search.

A set of queues is one integer with a bit for each, so a single AND tries a move for all of them. The search goes
through the tilings together: wells that several of them pass through are visited once.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from core.shapes import KINDS
from sim.library.solver import regions
from sim.library.solver.reach import Reach
from sim.library.solver.tilings import Budget, Region, Tile, Tilings

MAX_STEPS = 200_000_000
_BATCH = 8192  # queues at a time. Each well that is visited keeps a few sets of them

Progress = Callable[[int, int], None]
_Wanted = dict[str, int]  # a set of queues for each piece that may be in reserve


class Solution(NamedTuple):
    """One way to fill the rows, and the queues that can play it."""

    region: Region
    tiles: list[Tile]
    queues: int


class Survey:
    """The perfect clears of a well, for some queues. Its methods raise OutOfSteps if they give up."""

    def __init__(self, rows: Sequence[int], queues: list[str], half_turns: bool = True, steps: int = MAX_STEPS) -> None:
        self._rows, self._queues, self._half_turns, self._budget = rows, queues, half_turns, Budget(steps)

    def failed(self, progress: Progress = lambda done, total: None) -> list[str]:
        """The queues that have no perfect clear."""
        left = self._queues
        for region, count in regions(self._rows, max(map(len, left))):
            # Queues that differ only beyond the pieces that can be played are one problem.
            starts = list(dict.fromkeys(queue[: count + 1] for queue in left if len(queue) >= count))
            tilings = self._tilings(region, starts, progress)
            search = _Search(region, tilings, self._reach(region), self._budget)
            solved: set[str] = set()
            for at in range(0, len(starts) if tilings else 0, _BATCH):
                batch = starts[at : at + _BATCH]
                bits = search.solved(_Queues(batch), partial(_tell, progress, at, len(starts)))
                solved.update(queue for queue, bit in zip(batch, f"{bits:b}"[::-1], strict=False) if bit == "1")
            left = [queue for queue in left if queue[: count + 1] not in solved]
        return left

    def solutions(self, progress: Progress = lambda done, total: None) -> Iterator[Solution]:
        """Each distinct solution that some queue can play, with a count of those queues."""
        queues = _Queues(self._queues)
        for region, count in regions(self._rows, max(map(len, self._queues))):
            reach, starts = self._reach(region), [queue[: count + 1] for queue in self._queues]
            tilings = self._tilings(region, starts, progress)
            for done, tiling in enumerate(tilings):
                progress(done, len(tilings))
                if bits := _Search(region, [tiling], reach, self._budget).solved(queues, lambda found: None):
                    yield Solution(region, tiling, bits.bit_count())

    def _reach(self, region: Region) -> Reach:
        return Reach(region, self._budget, self._half_turns)

    def _tilings(self, region: Region, queues: list[str], progress: Progress) -> list[list[Tile]]:
        """Those whose pieces are all among some one queue's."""
        sets = [Counter(pieces) for pieces in {"".join(sorted(queue)) for queue in queues}]
        most = "".join(kind * max((counts[kind] for counts in sets), default=0) for kind in KINDS)
        is_dealt: dict[str, bool] = {}
        found = []
        for tiling in Tilings(region, most, self._budget).in_any_order():
            kinds = "".join(sorted([tile.kind for tile in tiling]))
            if kinds not in is_dealt:
                is_dealt[kinds] = any(Counter(kinds) <= counts for counts in sets)
            if is_dealt[kinds]:
                found.append(tiling)
                progress(0, len(queues))
        return found


def _tell(progress: Progress, earlier: int, total: int, found: int) -> None:
    progress(earlier + found, total)


class _Queues:
    """Some queues, as sets: `having[turn][kind]` has those with that piece at that place. Past its end is a blank."""

    def __init__(self, queues: list[str]) -> None:
        length = max(map(len, queues)) + 2
        text = "".join([queue.ljust(length) for queue in reversed(queues)])
        tables = {
            kind: str.maketrans(KINDS + " ", "".join("01"[each == kind] for each in KINDS + " "))
            for kind in KINDS + " "
        }
        self.having = [
            {kind: bits for kind, table in tables.items() if (bits := int(text[turn::length].translate(table), 2))}
            for turn in range(length)
        ]


class _Search:
    """A depth-first search through the orders of some tilings. It drops each queue as soon as that is solved."""

    def __init__(self, region: Region, tilings: list[list[Tile]], reach: Reach, budget: Budget) -> None:
        self._region, self._tilings, self._reach, self._budget = region, tilings, reach, budget
        self._moves: dict[tuple[int, str], list[tuple[Tile, list[list[Tile]]]]] = {}

    def solved(self, queues: _Queues, progress: Callable[[int], None]) -> int:
        self._having, self._progress, self._solved = queues.having, progress, 0
        self._tried: dict[tuple[int, str], _Wanted] = {}
        self._visit(self._region.filled, "", self._tilings, queues.having[0])
        return self._solved

    def _visit(self, filled: int, used: str, tilings: list[list[Tile]], wanted: _Wanted) -> None:
        """Go on from a well that these queues reach, having `used` those kinds. `tilings` all lead through it."""
        tried = self._tried.setdefault((filled, used), {})
        fresh, everyone = {}, 0
        for reserve, queues in wanted.items():
            if queues := queues & ~(self._solved | tried.get(reserve, 0)):
                fresh[reserve] = queues
                tried[reserve] = tried.get(reserve, 0) | queues
                everyone |= queues
        if not everyone:
            return
        coming = self._having[len(used) + 1]
        for tile, through in self._moves_from(filled, used, tilings):
            # It is the next piece, and the reserve stays; or it is the reserve, and the next piece takes its place.
            next_is_it, held = coming.get(tile.kind, 0), fresh.get(tile.kind, 0)
            if not (everyone & next_is_it | held) & ~self._solved or not self._reach.playable([tile], filled):
                continue
            if filled | tile.cells == self._region.whole:
                self._solved |= everyone & next_is_it | held
                self._progress(self._solved.bit_count())
                continue
            after = {reserve: queues & next_is_it for reserve, queues in fresh.items()}
            for kind, queues in coming.items() if held else ():
                after[kind] = after.get(kind, 0) | held & queues
            self._visit(filled | tile.cells, "".join(sorted(used + tile.kind)), through, after)

    def _moves_from(self, filled: int, used: str, tilings: list[list[Tile]]) -> list[tuple[Tile, list[list[Tile]]]]:
        """Each supported tile, with the tilings that have it."""
        moves = self._moves.get((filled, used))
        if moves is None:
            having: dict[int, list[list[Tile]]] = {}
            tiles = {}
            for tiling in tilings:
                for tile in tiling:
                    if not tile.cells & filled:
                        tiles[id(tile)] = tile
                        having.setdefault(id(tile), []).append(tiling)
            self._budget.spend(len(tilings))
            supported = self._reach.playable(list(tiles.values()), filled, check_reach=False)
            moves = self._moves[filled, used] = [(tile, having[id(tile)]) for tile in supported]
        self._budget.spend(10 * len(moves))
        return moves
