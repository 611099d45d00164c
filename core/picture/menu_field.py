"""The small picture of a field that a puzzle's page has."""

from __future__ import annotations

from core.picture.marks import Box
from core.picture.surface import PLAIN, WALL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from core.picture.marks import Column, Marks

_COLUMNS = 10
_LARGEST_CELL = 5  # in units


def put_field(marks: Marks, rows: Sequence[int], column: Column, top: int, bottom: int, unit: int) -> int:
    """Add the rows, which start from the floor, between their walls. Returns the y for what follows."""
    room = bottom - top - 2 * unit
    cell = max(1, min(_LARGEST_CELL * unit, room // (len(rows) + 1), (column.width - 4) // _COLUMNS))
    rows = rows[: room // cell - 1]
    gap, width = int(cell > 2), _COLUMNS * cell
    left, floor = column.x + (column.width - width) // 2, top + (len(rows) + 1) * cell
    for y, row in enumerate(rows):
        x = 0
        while row >> x:  # a box for each run of cells, since one for each cell would be slow
            end = x
            while row >> end & 1:
                end += 1
            if end > x:
                marks.boxes.append(
                    Box(left + x * cell, floor - (y + 1) * cell, (end - x) * cell - gap, cell - gap, PLAIN)
                )
            x = end + 1
    for x in (left - 1 - gap, left + width):
        marks.boxes.append(Box(x, top, 1, floor - top, WALL))
    marks.boxes.append(Box(left - 1 - gap, floor, width + 2 + gap, 1, WALL))
    return floor + 3 * unit
