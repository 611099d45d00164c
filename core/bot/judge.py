"""The bot's evaluation function: the eight features of Thiery and Scherrer (2009)."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.shapes import Shape
    from core.well import Well

# The published weights, in hundredths.
_LANDING_HEIGHT = -1263
_ERODED_CELLS = 660
_ROW_TRANSITIONS = -922
_COLUMN_TRANSITIONS = -1977
_HOLES = -1308
_WELL_DEPTHS = -1049
_HOLE_DEPTH = -161
_ROWS_WITH_HOLES = -2404


def _bit_counts() -> bytearray:
    counts = bytearray(512)
    for value in range(1, 512):
        counts[value] = counts[value >> 1] + (value & 1)
    return counts


_BITS = _bit_counts()  # two look-ups count a row of up to 17 columns with its wall


class Judge:
    """Evaluates placements in one well."""

    def __init__(self, well: Well) -> None:
        self._well = well
        self._rows = [0] * well.ceiling
        self.lines = 0  # how many the last evaluated placement would clear

    def value(self, shape: Shape, x: int, y: int, kept_open: int = 0) -> int:
        """Higher is better. The columns in the mask `kept_open` are empty on purpose, and count as filled."""
        source, rows = self._well.rows, self._rows
        full = self._well.full_row
        piece_top = y + shape.height
        top = lines = eroded = 0
        for row in range(max(self._well.top, piece_top)):
            cells = source[row]
            if y <= row < piece_top:
                cells |= shape.rows[row - y] << x
                if cells == full:
                    lines += 1
                    eroded += _BITS[shape.rows[row - y]]
                    continue
            rows[top] = cells | kept_open
            top += 1
        self.lines = lines
        landing = _LANDING_HEIGHT * (y + piece_top - 1) // 2
        return landing + _ERODED_CELLS * lines * eroded + self._stack_value(top)

    def _stack_value(self, top: int) -> int:
        """Evaluate the stack in one pass from the top down, treating all columns of a row at once."""
        rows, bits = self._rows, _BITS
        full = self._well.full_row
        right_wall = full + 1
        across = -2 * top  # an empty row has two transitions anyway, so these don't count
        down = value = above = covered = 0
        for y in range(top - 1, -1, -1):
            cells = rows[y]
            left_neighbours = cells << 1 | 1
            changes = (cells | right_wall) ^ left_neighbours
            across += bits[changes & 511] + bits[changes >> 9]
            changes = cells ^ above
            down += bits[changes & 511] + bits[changes >> 9]
            wells = left_neighbours & (cells | right_wall) >> 1 & ~cells
            if wells:
                value += _WELL_DEPTHS * self._depth(wells, y)
            holes = covered & ~cells
            if holes:
                value += _ROWS_WITH_HOLES + _HOLES * (bits[holes & 511] + bits[holes >> 9])
                if holes & above:
                    value += _HOLE_DEPTH * self._cover(holes & above, y, top)
            covered |= cells
            above = cells
        changes = above ^ full
        down += bits[changes & 511] + bits[changes >> 9]
        return value + _ROW_TRANSITIONS * across + _COLUMN_TRANSITIONS * down

    def _depth(self, columns: int, y: int) -> int:
        """Count the empty cells in these columns, from y down to the first filled one."""
        count = 0
        while columns:
            count += _BITS[columns & 511] + _BITS[columns >> 9]
            y -= 1
            columns = columns & ~self._rows[y] if y >= 0 else 0
        return count

    def _cover(self, columns: int, y: int, top: int) -> int:
        """Count the filled cells that are stacked directly on the holes in these columns."""
        count = 0
        while columns:
            y += 1
            columns = columns & self._rows[y] if y < top else 0
            count += _BITS[columns & 511] + _BITS[columns >> 9]
        return count
