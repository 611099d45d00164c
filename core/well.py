"""The well (also called the playfield or matrix). x runs right from 0, and y runs up from the floor."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.shapes import Shape


class Well:
    """The locked cells. Each row is an integer, in which bit x is column x."""

    layout = "well"

    def __init__(self, width: int, ceiling: int) -> None:
        self.width = width
        self.ceiling = ceiling  # the number of rows, including the hidden ones
        self.full_row = (1 << width) - 1
        self.rows = [0] * ceiling
        self.before_clear = [0] * ceiling  # what views show while cleared rows flash
        self.heights = [0] * width
        self.top = 0  # the height of the tallest column
        self.version = 0  # rises with each change, which tells views to redraw

    def fits(self, shape: Shape, x: int, y: int) -> bool:
        """Whether a shape is inside the well there, and covers no filled cell."""
        if x < 0 or y < 0 or x + shape.width > self.width or y + shape.height > self.ceiling:
            return False
        if y < self.top:
            rows = self.rows
            for mask in shape.rows:
                if rows[y] & mask << x:
                    return False
                y += 1
        return True

    def is_solid(self, x: int, y: int) -> bool:
        """Whether a cell is filled. The walls and the floor count as filled."""
        return x < 0 or x >= self.width or y < 0 or (y < self.ceiling and self.rows[y] >> x & 1 == 1)

    def landing(self, shape: Shape, x: int, y: int) -> int:
        """The y at which a shape comes to rest if it falls from here."""
        heights = self.heights
        rest, column = 0, x
        for foot in shape.feet:
            if heights[column] - foot > rest:
                rest = heights[column] - foot
            column += 1
        if rest <= y:
            return rest
        while self.fits(shape, x, y - 1):  # the shape is under an overhang, so the heights don't help
            y -= 1
        return y

    def place(self, shape: Shape, x: int, y: int) -> int:
        """Lock a shape in. Bit i of the result is set if row y + i is now full."""
        rows, heights = self.rows, self.heights
        if y + shape.height > self.top:
            self.top = y + shape.height
        full, bit = 0, 1
        for mask in shape.rows:
            rows[y] |= mask << x
            if rows[y] == self.full_row:
                full |= bit
            y += 1
            bit <<= 1
            for dx in range(shape.width):
                if mask >> dx & 1 and heights[x + dx] < y:
                    heights[x + dx] = y
        self.version += 1
        return full

    def remove_rows(self, y: int, which: int) -> int:
        """Remove the rows that `place` reported, and return how many."""
        rows, before = self.rows, self.before_clear
        kept = 0
        for row in range(self.ceiling):
            before[row] = cells = rows[row]
            rows[row] = 0
            if row < y or row > y + 3 or not which >> row - y & 1:
                rows[kept] = cells
                kept += 1
        self.survey()
        return self.ceiling - kept

    def add_garbage(self, count: int, hole: int) -> bool:
        """Push up the stack with rows that are full but for one column. Returns False if cells left the top."""
        rows = self.rows
        contained = self.top + count <= self.ceiling
        for y in range(self.ceiling - 1, -1, -1):
            rows[y] = rows[y - count] if y >= count else self.full_row ^ 1 << hole
        self.survey()
        return contained

    def empty(self) -> None:
        for y in range(self.ceiling):
            self.rows[y] = 0
        self.survey()

    def colours(self) -> bytes | bytearray:
        """The cells' colours, for a snapshot to give back to `recolour`. This plain well keeps none."""
        return b""

    def recolour(self, colours: bytes) -> None:
        """Restore the colours, after the rows. The bytes may be empty, or from another kind of well."""

    def survey(self) -> None:
        """Measure the heights again. Call this after writing to `rows`."""
        rows, heights = self.rows, self.heights
        top = self.ceiling
        while top and not rows[top - 1]:
            top -= 1
        for x in range(self.width):
            height = top
            while height and not rows[height - 1] >> x & 1:
                height -= 1
            heights[x] = height
        self.top = top
        self.version += 1
