"""A well's cells as blocks, and blocks on a frame."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from core.game import FLASH_LIT, Game
from core.shapes import Shape
from sim.views.frame import Cell, Frame
from sim.views.painted_well import piece_colour, stack_colours
from sim.views.style import Style
from sim.views.theme import WELL, WELL_CHEQUER, WHITE
from sim.views.tiles import GHOST, PIECE, STACK, Block, Slice, tile_line

Blocks = dict[tuple[int, int], Block]  # by column and row from the floor
_CHEQUER_LIGHT = -18  # at the smallest size, all that can tell a cell from its neighbour


class Grid(NamedTuple):
    columns: int
    rows: int
    size: int  # of a cell: so many columns wide, and half as many lines high

    @property
    def width(self) -> int:
        return self.columns * self.size

    @property
    def lines(self) -> int:
        return (self.rows * self.size + 1) // 2


class _HalfLine(NamedTuple):
    blocks: tuple[Block | None, ...]
    height: int  # within the cells
    ground: tuple[int, ...]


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
    columns, size, lines = grid.columns, grid.size, grid.lines
    filling: list[list[Block | None]] = [[None] * columns for _ in range(grid.rows + 1)]
    for (x, y), block in blocks.items():
        if y < grid.rows and 0 <= x < columns:
            filling[y][x] = block
    rows = list(map(tuple, filling))
    paper = (frame.paper_at(left, top),) * grid.width

    def half_line(above_floor: int) -> _HalfLine:
        y, height = divmod(above_floor, size)
        if backdrop:
            return _HalfLine(rows[y], height, tuple(backdrop[2 * lines - 1 - above_floor]))
        return _HalfLine(rows[y], height, _well_ground(columns, size, y % 2) if dotted and y < grid.rows else paper)

    for line in range(lines):
        low = 2 * (lines - 1 - line)
        frame.paste(left, top + line, _line(half_line(low + 1), half_line(low), frame.style, dotted and not backdrop))


@lru_cache(512)
def _stack_row(y: int, row: int, colours: tuple[int, ...]) -> Blocks:
    return {(x, y): Block(STACK, colour) for x, colour in enumerate(colours) if row >> x & 1}


@lru_cache(64)
def _well_ground(columns: int, size: int, odd: int) -> tuple[int, ...]:
    return tuple(WELL_CHEQUER if (x // size + odd) % 2 and size > 1 else WELL for x in range(columns * size))


@lru_cache(2048)
def _line(upper: _HalfLine, lower: _HalfLine, style: Style, dotted: bool) -> tuple[Cell, ...]:
    size = len(upper.ground) // len(upper.blocks)

    def part(half: _HalfLine, x: int, odd: int) -> Slice:
        given = half.blocks[x]
        block = Block(*given) if given else None
        if block and size == 1 and (x + odd) % 2:
            block = block._replace(light=max(-100, block.light + _CHEQUER_LIGHT))
        return Slice(block, half.height, half.ground[x * size : (x + 1) * size])

    columns = range(len(upper.blocks))
    return tuple(cell for x in columns for cell in tile_line(part(upper, x, 0), part(lower, x, 1), style, dotted))
