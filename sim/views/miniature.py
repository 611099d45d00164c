"""Decorative wells: a small picture of a game, and the heap of pieces along the bottom of the menus."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from core import catalog
from core.dice import Dice
from core.game import Game
from core.shapes import Shape
from core.well import Well
from sim.views.blocks import Blocks, Grid, draw_blocks, well_blocks
from sim.views.cards import Box
from sim.views.frame import Frame
from sim.views.painted_well import KIND_COLOURS, PaintedWell, piece_colour
from sim.views.tiles import GHOST, PIECE, STACK, Block
from sim.views.well_view import WELL_MARGIN, draw_incoming, draw_well

_SEED = 5
_SHOWN_GARBAGE = 3
_USUAL_HEIGHT, _LEAST_ROWS = 20, 10
_HEAP_LIGHT = -78


class _Place(NamedTuple):
    """A shape at a position in a well."""

    shape: Shape
    x: int
    y: int


def draw_miniature(frame: Frame, room: Box, rules: str, mode: str) -> None:
    """Draw a picture of a game, as large as fits. If the room is low, the top of the well is cut off."""
    game = _game(rules, mode)
    sides = 2 if game.mode.rival else 1
    grids = [Grid(game.rules.width, game.rules.height, size) for size in ((4, 3, 2) if frame.style.is_rich else (4, 2))]
    if game.rules.height <= _USUAL_HEIGHT and room.height > _LEAST_ROWS:
        grids.append(Grid(game.rules.width, min(game.rules.height, room.height - 1), 2))
    fitting = (g for g in grids if g.lines < room.height and sides * (g.width + WELL_MARGIN) <= room.width)
    grid = next(fitting, Grid(game.rules.width, min(game.rules.height, 2 * room.height - 2), 1))
    step = grid.width + WELL_MARGIN + 1
    if grid.rows >= 8 and sides * step <= room.width + 2:
        top = room.y + (room.height - 1 - grid.lines) // 2
        for side in range(sides):
            left = room.x + (room.width - sides * step) // 2 + 2 + side * step
            draw_well(frame, left, top, _scene(rules, mode, grid.rows, side), grid)
            draw_incoming(frame, left - 2, top, grid, _SHOWN_GARBAGE * side)


def draw_heap(frame: Frame, floor: int, size: int) -> None:
    """Draw a dim heap of pieces, which is highest at the sides, where no card covers it."""
    grid = Grid(-(-frame.width // size), floor * 2 // size * 3 // 5, size)
    if grid.rows > 3:
        draw_blocks(frame, 0, floor - grid.lines, _heap(grid.columns, grid.rows), grid)


@lru_cache(64)
def _game(rules: str, mode: str) -> Game:
    game = Game(catalog.Setup(rules, mode, seed=_SEED), PaintedWell)
    game.begin()
    return game


@lru_cache(128)
def _scene(rules: str, mode: str, rows: int, side: int) -> Blocks:
    """The game's start, with a few pieces stacked on it and one more on its way down."""
    game = _game(rules, mode)
    blocks = {place: block for place, block in well_blocks(game, False).items() if block.texture == STACK}
    well = Well(game.well.width, game.well.ceiling)
    well.rows[:] = game.well.rows
    well.survey()
    count = max(0, min(rows // 3, rows - 6 - well.top) * (well.width - 1) // 4)
    *stacked, last = islice(_deal(game.rules.first_shapes, Dice(_SEED + side + sum(mode.encode()))), count + 1)
    for ahead, first in enumerate(stacked):
        shape, x, y = _snug(well, first.family, range(well.width - 1))
        well.place(shape, x, y)
        colour = game.rules.locked_colour or piece_colour(game, shape, ahead)
        blocks |= dict.fromkeys(shape.cells(x, y), Block(STACK, colour))
    shape, x, y = _snug(well, last.family, range(well.width))
    colour = piece_colour(game, shape, count)
    if game.rules.ghost:
        blocks |= dict.fromkeys(shape.cells(x, y), Block(GHOST, colour))
    return blocks | dict.fromkeys(shape.cells(x, max(y, rows - 1 - shape.height)), Block(PIECE, colour))


@lru_cache(4)
def _heap(columns: int, rows: int) -> Blocks:
    well = Well(columns, rows + 8)
    blocks: Blocks = {}
    dice = Dice(_SEED)
    deal = _deal(catalog.load_rules(catalog.Setup().rules).first_shapes, dice)
    for y in range(rows):
        for x in range(columns):
            if well.heights[x] == y < 1 + (rows - 5) * abs(2 * x / columns - 1) ** 3:
                shapes = [shape for first in islice(deal, 3) for shape in first.family]
                shape, left, low = _snug(well, shapes, range(max(0, x - 1), min(columns, x + 3)))
                well.place(shape, left, low)
                blocks |= dict.fromkeys(shape.cells(left, low), Block(STACK, KIND_COLOURS[shape.kind], _HEAP_LIGHT))
    return blocks


def _deal(shapes: list[Shape], dice: Dice) -> Iterator[Shape]:
    while True:
        yield from sorted(shapes, key=lambda _: dice.below(1000))


def _snug(well: Well, shapes: list[Shape], columns: range) -> _Place:
    """The shape and the place, within those columns, that lies low and leaves few holes."""

    def cost(place: _Place) -> int:
        shape, x, y = place
        return 4 * sum(y + foot - well.heights[x + dx] for dx, foot in enumerate(shape.feet)) + 2 * y + shape.height

    fitting = [(shape, x) for shape in shapes for x in columns if x + shape.width <= columns.stop]
    return min(
        (_Place(shape, x, well.landing(shape, x, well.ceiling)) for shape, x in fitting or [(shapes[0], 0)]), key=cost
    )
