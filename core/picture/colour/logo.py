"""The title picture in colour."""

from __future__ import annotations

from core.picture.colour.tiles import block
from core.picture.colour.well import KIND_COLOURS
from core.picture.logo import BLOCKS
from core.picture.surface import ACCENT
from core.shapes import KINDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.picture.colour.canvas import ColourCanvas

_NAME, _GHOST = 0xE8ECFF, 0x401858


def draw_logo(canvas: ColourCanvas) -> int:
    """Across the top of a square display, or on the left half of a wide one. Returns the height that it takes."""
    cell, width = (9, canvas.width) if canvas.width == canvas.height else (7, canvas.width // 2)
    left, top = (width - cell * len(BLOCKS[0])) // 2, 4 if width == canvas.width else 16
    canvas.text("POCKET", (width - 2 * canvas.text_width("POCKET")) // 2, top, ACCENT, 2)
    colours = dict(zip(KINDS + "M+", KIND_COLOURS + (_NAME, _GHOST)))
    tiles = {mark: block(cell, colour) for mark, colour in colours.items()}
    top += 24
    for line in BLOCKS:
        for x, mark in enumerate(line):
            if mark != ".":
                canvas.paste(tiles[mark], left + cell * x, top, cell)
        top += cell if line else cell // 2
    return top
