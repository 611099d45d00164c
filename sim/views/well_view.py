"""A well on the page: its cells, its walls, and the garbage on its way."""

from __future__ import annotations

from core.game import Game
from sim.views.backdrop import Backdrop
from sim.views.blocks import Blocks, Grid, draw_blocks
from sim.views.cards import Box, wipe
from sim.views.frame import Frame
from sim.views.lettering import draw_large, fits_large, large_lines
from sim.views.style import BOLD
from sim.views.text import text_width, wrapped
from sim.views.theme import DANGER, PAGE, WALL, WARNING, WELL, mixed

WELL_MARGIN = 3  # columns besides its cells: the meter and two walls
_HEAVY_ATTACK = 4


def grid_of(game: Game, size: int, is_squat: bool = False) -> Grid:
    return Grid(game.rules.width, game.rules.height + game.rules.shown_headroom, size, is_squat)


def draw_well(
    frame: Frame,
    left: int,
    top: int,
    blocks: Blocks,
    grid: Grid,
    wall: int = WALL,
    headroom: int = 0,
    backdrop: Backdrop | None = None,
) -> None:
    """Draw a well whose first cell is at `left` and `top`. The walls stop short of the rows of `headroom`."""
    picture = backdrop.fitted(grid.width, 2 * grid.lines) if backdrop and frame.style.colours >= 256 else None
    draw_blocks(frame, left, top, blocks, grid, True, picture)
    if not frame.needs(("walls", left, top), wall):
        return
    floor = top + grid.lines
    sides, bottom = ("▐▌", "▝▀▘") if frame.style.is_rich else ("││", "└─┘")
    for y in range(floor - grid._replace(rows=grid.rows - headroom).lines, floor):
        frame.put(left - 1, y, sides[0], wall)
        frame.put(left + grid.width, y, sides[1], wall)
    frame.put(left - 1, floor, bottom[0] + bottom[1] * grid.width + bottom[2], wall)


def draw_incoming(frame: Frame, x: int, top: int, grid: Grid, rows: int) -> None:
    """Draw the garbage meter, as high as the stack will rise."""
    if not frame.needs(("incoming", x, top), rows):
        return
    wipe(frame, Box(x, top, 1, grid.lines), frame.paper_at(x, top))
    for line in range(min(grid.lines, grid._replace(rows=rows).lines)):
        frame.put(x, top + grid.lines - 1 - line, "█", DANGER if rows >= _HEAVY_ATTACK else WARNING)


def draw_banner(frame: Frame, left: int, top: int, grid: Grid, words: str, ink: int) -> None:
    """Write across the well, in large letters if they fit."""
    width, y = max(grid.width, 16), top + grid.lines // 3
    left -= (width - grid.width) // 2
    scales = range(grid.size // 2 + (len(words) == 1), 0, -1)
    scale = next(
        (scale for scale in scales if all(fits_large(frame, word, width - 2, scale) for word in words.split())), 0
    )
    if scale and (len(words) == 1 or grid.size > 2):
        height = len(words.split()) * (len(large_lines(words, scale)) + 1) + 1
        for row in range(y, y + height):
            frame.put(left, row, " " * width, paper=mixed(WELL, ink, 14))
        for word in words.split():
            y = draw_large(frame, left, y + 1, width, word, ink, scale)
        return
    for row, line in enumerate(("", *wrapped(words, width), ""), y):
        text = (" " * ((width - text_width(line)) // 2) + line + " " * width)[: width - text_width(line) + len(line)]
        frame.put(left, row, text, ink, PAGE, reverse=True, weight=BOLD)
