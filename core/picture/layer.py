"""A grid of like cells on the canvas, which draws and sends only the cells that change."""

from __future__ import annotations

from core.picture.canvas import FIRST_BYTE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from core.picture.canvas import Canvas
    from core.shapes import Shape

_NO_COLUMN = 99


class Tile:
    """A cell's picture as the bytes to invert, ready for each of the eight ways that it can straddle pages."""

    def __init__(self, canvas: Canvas, width: int, rows: Sequence[int], inset: int = 0) -> None:
        self.width, self.height, self.inset = width, len(rows), inset
        strips = canvas.sprite(width, rows)[2]
        self.phases = []
        for shift in range(8):
            # Pairs in one bytes object would save memory, but cost two look-ups a byte.
            pairs = [(at, bits << shift & 255) for at, bits in enumerate(strips)]
            pairs += [(at + 128, bits << shift >> 8) for at, bits in enumerate(strips)]
            self.phases.append(tuple([pair for pair in pairs if pair[1]]))


class Layer:
    """`left` and `floor` are the pixel edges of column 0 and row 0. Rows beyond `height` aren't drawn."""

    def __init__(self, canvas: Canvas, tile: Tile, pitch: int, left: int, floor: int, height: int) -> None:
        self._canvas, self._tile, self._pitch, self.height = canvas, tile, pitch, height
        self._x = left + tile.inset  # of the tile in column 0
        self._y = floor - pitch + tile.inset  # and in row 0
        self.rows = [0] * height
        self._left = _NO_COLUMN  # with the next three, the cells changed since `send`
        self._right = self._low = self._high = 0
        self._shape_low = self._shape_high = 0  # the rows that `show_shape` used last

    def show_row(self, y: int, cells: int) -> None:
        """Between two sends, go upwards."""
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
        if x < self._left:
            if self._left == _NO_COLUMN:
                self._low = y
            self._left = x
        self._high = y
        canvas, pitch = self._canvas, self._pitch
        memory, phases, upright = canvas.memory, self._tile.phases, canvas.upright
        line = self._y - y * pitch
        origin = 64 - self._x - self._tile.width if upright else self._x
        while change:
            if change & 1:
                if upright:
                    row = origin - x * pitch
                    at = FIRST_BYTE + (row >> 3 << 7) + line
                else:
                    row = line
                    at = FIRST_BYTE + (row >> 3 << 7) + origin + x * pitch
                for offset, bits in phases[row & 7]:
                    memory[at + offset] ^= bits
            change >>= 1
            x += 1
        if x > self._right:
            self._right = x

    def show_shape(self, shape: Shape | None, x: int, y: int, behind: Layer | None = None) -> None:
        """Make this shape all that the layer shows, and send it."""
        low, high = self._shape_low, self._shape_high
        top = y + shape.height if shape else y
        if top > self.height:
            top = self.height
        if not shape or y > high or top < low:  # apart: two small windows, not one tall one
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
        self._shape_low, self._shape_high = (y, top) if y < top else (0, 0)

    def send(self) -> None:
        left = self._left
        if left != _NO_COLUMN:
            pitch, tile, high = self._pitch, self._tile, self._high
            self._canvas.touch(
                self._x + left * pitch,
                self._y - high * pitch,
                (self._right - 1 - left) * pitch + tile.width,
                (high - self._low) * pitch + tile.height,
            )
            self._left, self._right = _NO_COLUMN, 0
            self._canvas.flush()
