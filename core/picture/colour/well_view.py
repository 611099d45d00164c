"""A well in colour: it follows the game, and says which cells to paint."""

from __future__ import annotations

from core.game import FLASH_LIT, NO_FLASH
from core.picture.colour.cells import NO_SHADES, NOT_NOW, Cells
from core.picture.colour.well import shade_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.game import Game
    from core.picture.colour.canvas import ColourCanvas
    from core.picture.layout import Place
    from core.shapes import Shape

_WORK_A_PASS = 10  # rows looked at and tiles sent: about 3 ms


class WellView(Cells):
    """Follows the piece, the ghost and the stack, and has `Cells` repaint what has changed."""

    def __init__(self, canvas: ColourCanvas, game: Game, place: Place, ghost: bool) -> None:
        super().__init__(canvas, game, place, ghost)
        self._shape: Shape | None = None
        self._x = self._y = self._ghost_y = self._height = self._pieces = 0
        self._version, self._flash_state, self._hidden = -1, NO_FLASH, False

    def update_piece(self) -> bool:
        game = self._game
        piece = game.piece
        shape = piece.shape if piece.in_play else None
        x, y = piece.x, piece.y
        same = x == self._x and shape is self._shape and y == self._y and piece.ghost_y == self._ghost_y
        if same and game.pieces == self._pieces:
            return False
        # Only a new piece can have a new colour.
        kept = shape and self._shape and shape.family is self._shape.family and game.pieces == self._pieces
        shade = self._shade if kept else shade_of(game, piece.shape)
        recoloured = shade != self._shade
        self._shade, self._shape = shade, shape
        self._x, self._pieces = x, game.pieces
        self._move(self._piece, self._y, y, recoloured)
        if self._ghost_tile:
            self._move(self._ghost, self._ghost_y, piece.ghost_y, recoloured)
        self._y, self._ghost_y = y, piece.ghost_y
        self._height = piece.shape.height
        return True

    def update_stack(self, hidden: bool = False) -> bool:
        """Bring a few more rows up to date. False if all were."""
        game, stack = self._game, self._stack
        flash = game.flash()
        if game.well.version != self._version or flash != self._flash_state or hidden != self._hidden:
            self._version, self._flash_state = game.well.version, flash
            self._next_row, self._hidden = 0, hidden
        y, work = self._next_row, 0
        if y == len(stack):
            return False
        rows = game.well.before_clear if flash else game.well.rows
        while y < len(stack) and work < _WORK_A_PASS:
            if rows[y] or stack[y]:
                if flash and game.lock.has_cleared(y):
                    lit = rows[y] if flash == FLASH_LIT else 0
                    work += self._paint(y, rows[y] | stack[y], lit, NO_SHADES, self._empty - 1)
                else:
                    shades = self._coloured.row_start(y, flash != NO_FLASH) if self._coloured else NO_SHADES
                    work += 2 + self._paint(y, rows[y] | stack[y], 0 if hidden else rows[y], shades)
                stack[y] = rows[y]
            y += 1
        self._next_row = y
        return True

    def _move(self, rows: list[int], old_y: int, y: int, recoloured: bool) -> None:
        """Put the piece's cells in `rows`, and take them from where they were."""
        shape, limit, top = self._shape, len(rows), y
        if shape:
            x = self._x
            for cells in shape.rows:
                if top < limit:
                    cells <<= x
                    change = cells | rows[top] if recoloured else cells ^ rows[top]
                    if change:
                        rows[top] = cells
                        self._paint(top, change, NOT_NOW)
                top += 1
        if old_y < y or old_y + self._height > top:
            for row in range(old_y, old_y + self._height):
                if (row < y or row >= top) and row < limit:
                    change, rows[row] = rows[row], 0
                    self._paint(row, change, NOT_NOW)
