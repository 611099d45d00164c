"""A well's cells in colour. It remembers which tile each shows, and sends a tile only where that changes."""

from __future__ import annotations

from core.picture.colour.well import GREY, ColouredWell, palette, shade_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.game import Game
    from core.picture.colour.canvas import ColourCanvas
    from core.picture.layout import Place
    from core.shapes import Shape

NOT_NOW = NO_SHADES = -1
_GHOST = 128  # added to a shade; the tiles before it are the shades, the flash and the empty cell
_UNKNOWN = 255


class Cells:
    """The grid of a well's cells on the display, with the tile that each one shows."""

    def __init__(self, canvas: ColourCanvas, game: Game, place: Place, ghost: bool) -> None:
        from core.picture.colour.tiles import well_tiles

        self._canvas, self._game = canvas, game
        self._well, self._columns, self._cell = game.well, game.well.width, place.cell
        xs = [place.left + place.cell * x for x in range(self._columns)]
        ys = [place.floor - place.cell * (y + 1) for y in range(place.rows)]
        self._grid, self._put = canvas.panel.grid(xs, ys, place.cell), canvas.panel.put
        self._coloured = game.well if isinstance(game.well, ColouredWell) else None
        self._shades = self._coloured.shades if self._coloured else b""
        self._tiles, self._outlines = well_tiles(place.cell, palette(game.rules))
        self._empty = len(self._tiles) - 1
        self._ghost_tile = bytearray(self._tiles[self._empty]) if ghost else None
        self._ghost_shade = self._shade = _UNKNOWN
        self._shown = bytearray(bytes((self._empty,)) * (self._columns * place.rows))
        # For each row, a bit for each cell.
        self._piece, self._ghost, self._stack = [0] * place.rows, [0] * place.rows, [0] * place.rows
        self._next_row = 0  # the next row of the stack to bring up to date
        for x in xs:  # the tiles of a column follow one another in one window
            canvas.panel.window(x, ys[-1], place.cell, place.rows * place.cell)
            for _ in ys:
                canvas.panel.write(self._tiles[self._empty])

    def draw_preview(self, shape: Shape, x: int, floor: int, cell: int, ahead: int, gone: bool) -> None:
        """A piece outside the well, which enters `ahead` pieces from now."""
        canvas = self._canvas
        if gone:
            canvas.blank(x, floor - shape.height * cell, shape.width * cell, shape.height * cell)
            return
        tile = self._tiles[shade_of(self._game, shape, ahead)]
        for row in shape.rows:
            floor -= cell
            for column in range(shape.width):
                if row >> column & 1:
                    canvas.paste(tile, x + column * cell, floor, cell)

    def uncover(self) -> None:
        """Something has lain across the well: `update_stack` is to send every cell again."""
        for at in range(len(self._shown)):
            self._shown[at] = _UNKNOWN
        for y in range(len(self._stack)):
            self._stack[y] = self._game.well.full_row
        self._next_row = 0

    def _paint(self, y: int, which: int, stack: int, shades: int = NO_SHADES, plain: int = GREY) -> int:
        """Make these cells of a row show what is there now. Returns how many tiles that took.

        The cells of `stack` have the well's shades from index `shades` on, or else the tile `plain`.
        """
        piece, shown, put = self._piece[y], self._shown, self._put
        if stack == NOT_NOW:  # a press is waiting: locked cells are left to `update_stack`
            stack = self._well.rows[y] & which & ~piece
            if stack:
                which ^= stack
                self._stack[y] |= stack
                self._next_row = 0
        columns = self._columns
        at, bit, sent = y * columns, 1, 0
        first = at
        while bit <= which:
            if which & bit:
                if piece & bit:
                    tile = self._shade
                elif stack & bit:
                    tile = plain if shades == NO_SHADES else self._shades[shades + at - first]
                else:
                    tile = _GHOST + self._shade if self._ghost[y] & bit else self._empty
                if tile != shown[at]:
                    shown[at] = tile
                    put(self._grid, at - first, columns + y, self._tiles[tile] if tile < _GHOST else self._outline())
                    sent += 1
            elif not which & bit * 7:
                bit <<= 2
                at += 2
            bit <<= 1
            at += 1
        return sent

    def _outline(self) -> bytearray:
        """The ghost has one tile, which takes each piece's colour in turn: a tile for each would cost 2 kB."""
        tile = self._ghost_tile
        assert tile
        if self._ghost_shade != self._shade:
            self._ghost_shade = self._shade
            high, low = self._outlines[2 * self._shade], self._outlines[2 * self._shade + 1]
            line, last = 2 * self._cell, self._cell - 2
            foot = last * line
            for step in range(last + 1):
                across, down = 2 * step, step * line
                tile[across] = tile[foot + across] = tile[down] = tile[down + 2 * last] = high
                tile[across + 1] = tile[foot + across + 1] = tile[down + 1] = tile[down + 2 * last + 1] = low
        return tile
