"""A well on the OLED: the piece is solid, the stack hollow, and the ghost dots."""

from __future__ import annotations

from core.game import FLASH_LIT, NO_FLASH
from core.picture.layer import Layer, Tile

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.game import Game
    from core.picture.canvas import Canvas
    from core.shapes import Shape

_ROWS_A_PASS = 2


def solid_tile(canvas: Canvas, size: int) -> Tile:
    return Tile(canvas, size, [(1 << size) - 1] * size)


class WellView:
    def __init__(self, canvas: Canvas, game: Game, place: tuple[int, int, int, int], ghost: bool) -> None:
        """`place` is the cell size, the left edge, the floor and the rows to show."""
        self._game = game
        cell, left, floor, rows = place
        size = max(1, cell - 1)
        edge = (1 << size) - 1
        hollow = Tile(canvas, size, [edge if y in (0, size - 1) else 1 << size - 1 | 1 for y in range(size)])
        solid = solid_tile(canvas, size if cell > 3 else cell)  # small cells need the gap filled to stand out
        self._stack = Layer(canvas, hollow, cell, left, floor, rows)
        self._flash = Layer(canvas, solid, cell, left, floor, rows)
        self._piece = Layer(canvas, solid, cell, left, floor, rows)
        self._ghost = None
        if ghost:
            dot = max(1, size - 2)
            tile = Tile(canvas, dot, [(1 << dot) - 1] * dot, 1 if cell > 2 else 0)
            self._ghost = Layer(canvas, tile, cell, left, floor, rows)
        self._shape: Shape | None = None
        self._x = self._y = self._ghost_y = 0
        self._version, self._flash_state, self._next_row = -1, NO_FLASH, 0

    def update_piece(self) -> bool:
        piece = self._game.piece
        shape = piece.shape if piece.in_play else None
        x, y = piece.x, piece.y
        if x == self._x and shape is self._shape and y == self._y and piece.ghost_y == self._ghost_y:
            return False
        self._shape, self._ghost_y = shape, piece.ghost_y
        self._x, self._y = x, y
        self._piece.show_shape(shape, x, y)
        if self._ghost:
            self._ghost.show_shape(shape, x, piece.ghost_y, self._piece)
        return True

    def update_stack(self) -> bool:
        """Bring a few more rows up to date. False if all were."""
        game, stack = self._game, self._stack
        flash = game.flash()
        if game.well.version != self._version or flash != self._flash_state:
            self._version, self._flash_state = game.well.version, flash
            self._next_row = 0
        y = self._next_row
        if y == len(stack.rows):
            return False
        rows = game.well.before_clear if flash else game.well.rows
        stop = len(stack.rows)
        while y < stop:
            cells, lit = rows[y], 0
            if flash and game.lock.has_cleared(y):
                cells, lit = 0, cells if flash == FLASH_LIT else 0
            if cells != stack.rows[y] or lit != self._flash.rows[y]:
                stack.show_row(y, cells)
                self._flash.show_row(y, lit)
                stop = min(stop, y + _ROWS_A_PASS)
            y += 1
        self._next_row = y
        stack.send()
        self._flash.send()
        return True
