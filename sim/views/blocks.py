"""Cells of a well as characters. A cell is `size` columns wide and `size` half rows high, so it is square."""

from __future__ import annotations

from collections.abc import Sequence

from core.game import FLASH_LIT, Game
from core.shapes import Shape
from sim.views.frame import Frame
from sim.views.painted_well import GREY, PaintedWell, piece_colour
from sim.views.style import dimmed

PIECE, STACK, GHOST = "██", "▒▓", "░░"  # the stack's pair is [] in ASCII
Blocks = dict[tuple[int, int], tuple[str, int]]  # by column and row from the floor: texture and colour
_DOT = 0x585858
_WHITE = 0xFFFFFF


def well_blocks(game: Game, ghost: bool) -> Blocks:
    well, piece, flash = game.well, game.piece, game.flash()
    paint = (well.paint_before_clear if flash else well.paint) if isinstance(well, PaintedWell) else None
    blocks: Blocks = {}
    for y, row in enumerate(well.before_clear if flash else well.rows):
        if flash and game.lock.has_cleared(y):
            blocks |= {(x, y): (PIECE, _WHITE) for x in range(well.width) if flash == FLASH_LIT}
        elif row:
            blocks |= {(x, y): (STACK, paint[y][x] if paint else GREY) for x in range(well.width) if row >> x & 1}
    if piece.in_play:
        colour = piece_colour(game, piece.shape)
        if ghost:
            blocks |= dict.fromkeys(piece.shape.cells(piece.x, piece.ghost_y), (GHOST, colour))
        blocks |= dict.fromkeys(piece.shape.cells(piece.x, piece.y), (PIECE, colour))
    return blocks


def draw_shape(frame: Frame, x: int, y: int, shape: Shape, colour: int, size: int) -> None:
    draw_blocks(frame, x, y, dict.fromkeys(shape.cells(), (PIECE, colour)), (shape.width, shape.height, size))


def draw_blocks(
    frame: Frame,
    left: int,
    top: int,
    blocks: Blocks,
    grid: tuple[int, int, int],
    dotted: bool = False,
    backdrop: Sequence[Sequence[int]] | None = None,
) -> None:
    """`grid` is columns, rows and size. A backdrop has a colour for each half row of each column."""
    columns, rows, size = grid
    lines = (rows * size + 1) // 2
    coloured = frame.style.colours > 0
    occupied = {y for _, y in blocks}
    dots = range(size // 2, columns * size, max(2, size))
    for line in range(lines):
        low = 2 * (lines - 1 - line)  # this line's lower half, counted from the floor
        is_busy = backdrop or low // size in occupied or (low + 1) // size in occupied
        for x in range(columns * size) if is_busy else dots:
            upper, lower = blocks.get((x // size, (low + 1) // size)), blocks.get((x // size, low // size))
            if upper and upper == lower and (upper[0] != GHOST or size % 2 == 0):
                solid = upper[0] == STACK and frame.style.unicode
                letter = ("█" if coloured else "▓") if solid else upper[0][x % 2]
                frame.put(left + x, top + line, letter, upper[1], backdrop[2 * line][x] if backdrop else None)
            elif upper or lower or backdrop:
                above = _shade(upper) if upper else backdrop[2 * line][x] if backdrop else None
                below = _shade(lower) if lower else backdrop[2 * line + 1][x] if backdrop else None
                if above is None or not frame.style.unicode and not upper:
                    frame.put(left + x, top + line, "▄" if lower else " ", below, above)
                elif below is not None and not coloured:
                    frame.put(left + x, top + line, "█")
                else:
                    frame.put(left + x, top + line, "▀", above, below)
            elif dotted and x in dots and low // 2 % max(1, size // 2) == 0:
                frame.put(left + x, top + line, "·", _DOT)


def _shade(block: tuple[str, int]) -> int:
    return dimmed(block[1], 40) if block[0] == GHOST else block[1]
