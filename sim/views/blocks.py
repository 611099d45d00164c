"""Converts a well's cells to coloured blocks, and draws blocks on a frame."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, repeat
from typing import NamedTuple

from core.game import FLASH_LIT, Game
from core.shapes import Shape
from sim.views.frame import Frame, shared_cell
from sim.views.painted_well import piece_colour, stack_colours
from sim.views.theme import WELL, WELL_CHEQUER, WHITE
from sim.views.tiles import GHOST, PIECE, STACK, Block, flat_colour, tile_line

Blocks = dict[tuple[int, int], Block]  # by column and row from the floor
_CHEQUER_LIGHT = -18


class Grid(NamedTuple):
    """The size of a rectangle of cells, and the scale at which they are drawn."""

    columns: int
    rows: int
    size: int  # of a cell: so many columns wide, and half as many lines high
    is_squat: bool = False  # size 2, but only two thirds of a line high: for a tall well in a small window

    @property
    def width(self) -> int:
        return self.columns * self.size

    @property
    def lines(self) -> int:
        return (2 * self.rows + 2) // 3 if self.is_squat else (self.rows * self.size + 1) // 2


def well_blocks(game: Game, ghost: bool) -> Blocks:
    well, piece, flash = game.well, game.piece, game.flash()
    hidden = game.mode.hides_stack and not game.over
    blocks: Blocks = {}
    for y, row in enumerate(well.before_clear if flash else well.rows):
        if flash and game.lock.has_cleared(y):
            blocks |= {(x, y): Block(PIECE, WHITE) for x in range(well.width) if flash == FLASH_LIT}
        elif row and not hidden:
            blocks |= _stack_row(y, row, stack_colours(well, y, bool(flash)))
    if piece.in_play:
        colour = piece_colour(game, piece.shape)
        if ghost and not hidden:
            blocks |= dict.fromkeys(piece.shape.cells(piece.x, piece.ghost_y), Block(GHOST, colour))
        blocks |= dict.fromkeys(piece.shape.cells(piece.x, piece.y), Block(PIECE, colour))
    return blocks


def draw_shape(frame: Frame, x: int, y: int, shape: Shape, colour: int, size: int) -> None:
    draw_blocks(frame, x, y, dict.fromkeys(shape.cells(), Block(PIECE, colour)), Grid(shape.width, shape.height, size))


def draw_blocks(
    frame: Frame,
    left: int,
    top: int,
    blocks: Blocks,
    grid: Grid,
    dotted: bool = False,
    backdrop: Sequence[Sequence[int]] | None = None,
) -> None:
    """`dotted` marks the empty cells, as in a well. A backdrop has a colour for each half row of each column."""
    grid = Grid(*grid)
    if grid.is_squat:
        _draw_squat(frame, left, top, blocks, grid)
        return
    columns, size, lines = grid.columns, grid.size, grid.lines
    before = frame.swap((left, top, grid), blocks) if dotted else None  # only a well is redrawn in part
    if before is None:
        stale = set(range(grid.rows + 1))
    else:
        stale = {y for (_, y), _ in before.items() ^ blocks.items() if 0 <= y < grid.rows}
    paper = ((frame.paper_at(left, top),) * size,) * columns

    def half_line(above_floor: int) -> Iterator[tuple[Block | None, int, tuple[int, ...]]]:
        """A `Slice` of each column, as a plain tuple, which is quicker to make."""
        y, height = divmod(above_floor, size)
        ground = _well_ground(columns, size, y % 2) if dotted and y < grid.rows else paper
        if backdrop:
            colours = backdrop[2 * lines - 1 - above_floor]
            ground = tuple(tuple(colours[x : x + size]) for x in range(0, grid.width, size))
        row = map(blocks.get, zip(range(columns), repeat(y))) if y < grid.rows else repeat(None)
        return zip(_chequered(row, y) if size == 1 else row, repeat(height), ground)

    for low in range(0, 2 * lines, 2):
        if low // size in stale or (low + 1) // size in stale:
            tiles = map(
                tile_line, half_line(low + 1), half_line(low), repeat(frame.style), repeat(dotted and not backdrop)
            )
            frame.paste(left, top + lines - 1 - low // 2, list(chain.from_iterable(tiles)))


def _draw_squat(frame: Frame, left: int, top: int, blocks: Blocks, grid: Grid) -> None:
    """Three rows share two lines, in eighths: 5, then 3 and 3, then 5. So no character needs over two colours."""
    if not frame.needs((left, top, grid), blocks):
        return

    def colours(y: int) -> Iterator[int]:
        row = (blocks.get((x, y)) if y < grid.rows else None for x in range(grid.columns))
        for x, block in enumerate(_chequered(row, y)):
            yield flat_colour(block, WELL_CHEQUER if (x + y) % 2 else WELL, frame.style)

    for line in range(grid.lines):
        low, letter = line * 3 // 2, "▅▃"[line % 2]
        pairs = zip(colours(low), colours(low + 1), strict=True)
        cells = [
            shared_cell(" " if lower == upper else letter, lower, upper) for lower, upper in pairs for _ in range(2)
        ]
        frame.paste(left, top + grid.lines - 1 - line, cells)


def _chequered(row: Iterator[Block | None], y: int) -> Iterator[Block | None]:
    """Darken every other cell. At the smallest size, only shade can tell a cell from its neighbour."""
    for x, given in enumerate(row):
        block = Block(*given) if given else None
        yield block._replace(light=max(-100, block.light + _CHEQUER_LIGHT)) if block and (x + y) % 2 else block


@lru_cache(512)
def _stack_row(y: int, row: int, colours: tuple[int, ...]) -> Blocks:
    return {(x, y): Block(STACK, colour) for x, colour in enumerate(colours) if row >> x & 1}


@lru_cache(64)
def _well_ground(columns: int, size: int, odd: int) -> tuple[tuple[int, ...], ...]:
    return tuple((WELL_CHEQUER if (x + odd) % 2 and size > 1 else WELL,) * size for x in range(columns))
