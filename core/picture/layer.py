"""A grid of identical cells on the canvas, which draws and sends only the cells that change.

Each move is drawn from here, so it makes few calls. It assigns two names at a time, because on a board assigning three
at once allocates.
"""

from __future__ import annotations

from core.picture.canvas import FIRST_BYTE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from core.picture.canvas import Canvas
    from core.shapes import Shape

_NO_COLUMN = 99


class Tile:
    """A cell's picture, as the bits of each of the display's columns."""

    def __init__(self, canvas: Canvas, width: int, rows: Sequence[int], inset: int = 0) -> None:
        self.width, self.height, self.inset = width, len(rows), inset
        self.strips = canvas.sprite(width, rows)[2]


class Layer:
    """The cells of one kind in a well: the stack, the piece or the ghost.

    `left` and `floor` are the pixel edges of column 0 and row 0. Rows beyond `height` aren't drawn.
    """

    def __init__(self, canvas: Canvas, tile: Tile, pitch: int, left: int, floor: int, height: int) -> None:
        self.rows = [0] * height
        self._canvas, self._strips, self._pitch = canvas, tile.strips, pitch
        # The display's pixel for the first of the tile at (0, 0), and the tile's last pixel from there.
        x, y = left + tile.inset, floor - pitch + tile.inset
        self._column, self._line = (y, 64 - x - tile.width) if canvas.upright else (x, y)
        self._last_column, self._last_line = tile.height - 1, tile.width - 1
        if not canvas.upright:
            self._last_column, self._last_line = self._last_line, self._last_column
        self._left = _NO_COLUMN  # with the next three, the cells changed since `send`
        self._right = self._low = self._high = 0
        self._shape_low = self._shape_high = 0  # the rows that `show_shape` used last

    def show_row(self, y: int, cells: int) -> None:
        """Set which cells of a row are shown. Between two sends, the rows must be set from the bottom up."""
        change = self.rows[y] ^ cells
        if not change:
            return
        self.rows[y] = cells
        x = 0
        while not change & 7:
            change >>= 3
            x += 3
        while not change & 1:
            change >>= 1
            x += 1
        left = self._left
        if x < left:
            self._left = x
            if left == _NO_COLUMN:
                self._low = y
        self._high = y
        canvas, pitch = self._canvas, self._pitch
        memory, strips = canvas.memory, self._strips
        if canvas.upright:
            column, line = self._column - y * pitch, self._line - x * pitch
            next_column, next_line = 0, -pitch
        else:
            column, line = self._column + x * pitch, self._line - y * pitch
            next_column, next_line = pitch, 0
        column += FIRST_BYTE
        while True:
            if change & 1:
                at, shift = (line >> 3 << 7) + column, line & 7
                for bits in strips:
                    bits <<= shift
                    if bits > 255:
                        memory[at + 128] ^= bits >> 8
                        bits &= 255
                    memory[at] ^= bits
                    at += 1
                if change == 1:
                    break
            change >>= 1
            x += 1
            column += next_column
            line += next_line
        if x > self._right:
            self._right = x

    def show_shape(self, shape: Shape | None, x: int, y: int, behind: Layer | None = None) -> None:
        """Make this shape all that the layer shows, and send it."""
        low, high = self._shape_low, self._shape_high
        top = y + shape.height if shape else y
        if top > len(self.rows):
            top = len(self.rows)
        if y > high or top < low or not shape:  # apart: two small windows, not one tall one
            for row in range(low, high):
                self.show_row(row, 0)
            self.send()
            low, high = y, top
        if shape:
            masks = shape.rows
            for row in range(y if y < low else low, top if top > high else high):
                cells = masks[row - y] << x if y <= row < top else 0
                self.show_row(row, cells & ~behind.rows[row] if behind else cells)
            self.send()
        self._shape_low = y if y < top else 0
        self._shape_high = top if y < top else 0

    def send(self, with_flush: bool = False) -> None:
        """Send the cells that have changed: now, or `with_flush`, when the canvas is next flushed."""
        left, right = self._left, self._right
        if left == _NO_COLUMN:
            return
        self._left, self._right = _NO_COLUMN, 0
        canvas, pitch = self._canvas, self._pitch
        column, line = self._column, self._line
        if canvas.upright:
            first_column, last_column = column - self._high * pitch, column - self._low * pitch
            first_line, last_line = line - right * pitch, line - left * pitch
        else:
            first_column, last_column = column + left * pitch, column + right * pitch
            first_line, last_line = line - self._high * pitch, line - self._low * pitch
        right, bottom = last_column + self._last_column, last_line + self._last_line >> 3
        if with_flush or canvas.unsent:  # as when a screen opens, and all of it is about to be sent
            canvas.touch_window(first_column, right, first_line >> 3, bottom)
        else:
            canvas.send(canvas.memory, first_column, right, first_line >> 3, bottom)
