"""Keeps a well on the OLED up to date."""

from __future__ import annotations

from core.game import FLASH_LIT, NO_FLASH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.game import Game
    from core.picture.canvas import Canvas
    from core.picture.surface import Prerenderer
    from core.piece import Piece
    from core.shapes import Shape

_ROWS_A_PASS = 2
_OUT_OF_PLAY = -1


def pose(piece: Piece) -> int:
    """A piece's shape, place and ghost as one small integer, for telling whether its picture has changed."""
    if not piece.in_play:
        return _OUT_OF_PLAY
    return piece.shape.index << 21 | piece.x << 14 | piece.y << 7 | piece.ghost_y


class WellView:
    """Draws the piece, the ghost and the stack as three layers."""

    def __init__(self, canvas: Canvas, game: Game, place: tuple[int, int, int, int], ghost: bool) -> None:
        """`place` is the cell size, the left edge, the floor and the rows to show."""
        from core.picture.well_layers import well_layers

        self._canvas, self._game = canvas, game
        self._stack, self._flash, self._piece, self._ghost = well_layers(canvas, place, ghost)
        self.prerenderer: Prerenderer | None = None
        self._pose = _OUT_OF_PLAY
        self._top = 0  # no row from this one up has ever shown a cell
        self._version, self._flash_state, self._next_row, self._hidden = -1, NO_FLASH, 0, False

    def update_piece(self) -> bool:
        now = pose(self._game.piece)
        if now == self._pose:
            return False
        self._pose = now
        if self.prerenderer:
            self.prerenderer.show(now)
        else:
            self.show_piece(self._game.piece)
        return True

    def show_piece(self, piece: Piece) -> None:
        shape = piece.shape if piece.in_play else None
        self._piece.show_shape(shape, piece.x, piece.y)
        if self._ghost:
            if shape and self._game.well.version != self._version:
                # The last piece has just locked where its ghost was, so one transfer can do for stack and ghost.
                self.update_stack(self._hidden, True)
            self._ghost.show_shape(shape, piece.x, piece.ghost_y, self._piece)

    def update_stack(self, hidden: bool = False, with_flush: bool = False) -> bool:
        """Bring a few more rows up to date. False if all were."""
        game, stack = self._game, self._stack
        flash = game.flash()
        if game.well.version != self._version or flash != self._flash_state or hidden != self._hidden:
            self._version, self._flash_state = game.well.version, flash
            self._next_row, self._hidden = 0, hidden
            top = len(stack.rows) if flash or game.well.top > len(stack.rows) else game.well.top
            if top > self._top:
                self._top = top
        y, stop = self._next_row, self._top
        if y >= stop:
            return False
        rows = game.well.before_clear if flash else game.well.rows
        shown, shown_lit, drawn = stack.rows, self._flash.rows, 0
        while y < stop:
            if flash or hidden or rows[y] != shown[y] or shown_lit[y]:
                cells, lit = 0 if hidden else rows[y], 0
                if flash and game.lock.has_cleared(y):
                    cells, lit = 0, rows[y] if flash == FLASH_LIT else 0
                if cells != shown[y] or lit != shown_lit[y]:
                    stack.show_row(y, cells)
                    if lit != shown_lit[y]:
                        self._flash.show_row(y, lit)
                    if not drawn and stop > y + _ROWS_A_PASS:
                        stop = y + _ROWS_A_PASS
                    drawn += 1
            y += 1
        self._next_row = y
        if drawn:
            stack.send(with_flush)
            self._flash.send(with_flush)
        return drawn > 0

    def draw_preview(self, shape: Shape, x: int, floor: int, cell: int, ahead: int, gone: bool) -> None:
        """A piece outside the well, which enters `ahead` pieces from now. With one bit, drawing again removes it."""
        self._canvas.invert_cells(shape.rows, shape.width, x, floor, cell)

    def uncover(self) -> None:
        """Something that lay across the well has gone. Inverting it again has already restored the cells."""
