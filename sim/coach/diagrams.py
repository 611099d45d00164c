"""From a fumen's pages to a `Plan`. Grey cells are given; coloured cells and the pages' pieces are to be built."""

from __future__ import annotations

import warnings
from collections.abc import Iterator, Sequence
from contextlib import suppress
from random import Random

from core.rules.modern import RULES
from core.shapes import KINDS
from sim.coach.plan import Part, Plan
from sim.files.fumen.pages import EMPTY, GREY, WIDTH, BadFumen, Page
from sim.library.solver.tilings import Budget, OutOfSteps, Region, Tilings

MOST_PIECES = 200
_STEPS = 500_000  # for cutting a picture into pieces

_Cells = dict[tuple[int, int], str]
_Stages = list[list[Part]]


def plan_from(pages: Sequence[Page]) -> Plan:
    """Raises BadFumen if there is nothing that can be built."""
    if any(len(page.rows) > RULES.height for page in pages):
        raise BadFumen(f"a drill's board has at most {RULES.height} rows")
    problem = "it shows nothing that whole pieces make: draw them in their colours, or place them on its pages"
    with suppress(OutOfSteps):
        for plan in _readings(pages):
            if plan.any_order(Random(0)):
                return plan
            problem = "its pieces can't be played in any order: one floats, or is out of reach"
    raise BadFumen(problem)


def _readings(pages: Sequence[Page]) -> Iterator[Plan]:
    """The ways to take a fumen, the likeliest first."""
    first = _cells(pages[0])
    grey = {place: letter for place, letter in first.items() if letter == GREY}
    for given in (grey, first):  # the first page's colours may be only the remains of earlier pieces
        for spin_last in (True, False):
            if stages := _stages(pages, given, spin_last):
                yield Plan(_rows(given), stages)
    if len(pages) == 1 and not pages[0].piece:  # a silhouette
        bags = -(-len(first) // (4 * len(KINDS)))
        for parts in _cuts(first, KINDS * bags, first):
            yield Plan([], _with_spin_last(parts, first))


def _stages(pages: Sequence[Page], given: _Cells, spin_last: bool) -> _Stages:
    stages: _Stages = []
    built, cleared = set(given), set[int]()  # in a `Part`'s coordinates
    is_open = False  # whether the next page's piece joins the last stage
    for number, page in enumerate(pages):
        ys = [y for y in range(len(cleared) + RULES.height + 4) if y not in cleared]
        shown = {(x, ys[y]): letter for (x, y), letter in _cells(page).items()}
        parts = _coloured_parts({place: shown[place] for place in shown.keys() - built}, shown)
        if parts is None or {place for place in built if place[1] not in cleared} - shown.keys():
            if stages:
                warnings.warn(f"the drill ends after {number} of the pages: the next doesn't follow", stacklevel=1)
            break
        if parts:
            stages += _with_spin_last(parts, shown) if spin_last else [parts]
            is_open = False
        built |= shown.keys()
        if page.piece and page.locks:
            part = Part(page.piece.kind, tuple((x, ys[y]) for x, y in page.piece.cells))
            if built & set(part.cells) or max(y for _, y in page.piece.cells) >= RULES.height:
                raise BadFumen("a page's piece overlaps its board, or is above the well")
            built |= set(part.cells)
            clears = any(y in _full(built) for _, y in part.cells)
            if not is_open or len(stages[-1]) == len(KINDS) or (clears and part.kind == "T"):
                stages.append([])
            stages[-1].append(part)
            is_open = not clears
        if page.locks:
            cleared = _full(built)
        if sum(map(len, stages)) > MOST_PIECES:
            raise BadFumen(f"a drill has at most {MOST_PIECES} pieces; start from a later page")
    return stages


def _coloured_parts(new: _Cells, shown: _Cells) -> list[Part] | None:
    """None if some cells make no whole piece of their colour."""
    parts: list[Part] = []
    for kind in sorted(set(new.values())):
        cells = {place: letter for place, letter in new.items() if letter == kind}
        found = next(_cuts(cells, kind * (len(cells) // 4), shown), None) if kind in KINDS else None
        if not found:
            return None
        parts += found
    return parts


def _cuts(cells: _Cells, pieces: str, shown: _Cells) -> Iterator[list[Part]]:
    """The ways to cut these cells into those pieces. A piece may lie on both sides of a row that clears."""
    ys = sorted({y for _, y in cells})
    region = Region(RULES, [sum(1 << x for x in range(WIDTH) if (x, y) not in cells) for y in ys], len(ys))
    full = _full(set(shown)) | set(range(max(ys, default=0))) - {y for _, y in shown}
    for tiling in Tilings(region, pieces, Budget(_STEPS)) if cells and len(cells) % 4 == 0 else ():
        parts = [Part(tile.kind, tuple((x, ys[y]) for x, y in region.cells_of(tile.cells))) for tile in tiling]
        if all(_skipped(part) <= full for part in parts):
            yield parts


def _skipped(part: Part) -> set[int]:
    ys = {y for _, y in part.cells}
    return set(range(min(ys), max(ys))) - ys


def _with_spin_last(parts: list[Part], shown: _Cells) -> _Stages:
    """A T that clears rows from under a roof is a T-spin, but only if it comes after the rest."""
    full = _full(set(shown))

    def is_spin(part: Part) -> bool:
        has_roof = any((x, y + 1) in shown and (x, y + 1) not in part.cells for x, y in part.cells)
        return part.kind == "T" and has_roof and any(y in full for _, y in part.cells)

    spins = [part for part in parts if is_spin(part)]
    return [stage for stage in ([part for part in parts if part not in spins], spins) if stage]


def _cells(page: Page) -> _Cells:
    rows = enumerate(reversed(page.rows))
    return {(x, y): letter for y, row in rows for x, letter in enumerate(row) if letter != EMPTY}


def _rows(cells: _Cells) -> list[int]:
    height = max((y + 1 for _, y in cells), default=0)
    return [sum(1 << x for x in range(WIDTH) if (x, y) in cells) for y in range(height)]


def _full(cells: set[tuple[int, int]]) -> set[int]:
    return {y for x, y in cells if x == 0 and all((other, y) in cells for other in range(WIDTH))}
