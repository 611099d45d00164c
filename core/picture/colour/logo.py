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
    """Across the top of the display, or on the left half of a wide one. Returns the height that it takes."""
    unit, is_wide = canvas.unit, canvas.width > canvas.height
    width = canvas.width // 2 if is_wide else canvas.width
    cell = (width - 8) // len(BLOCKS[0]) if is_wide else width * 3 // 80
    left = (width - cell * len(BLOCKS[0])) // 2
    top = (canvas.height - 12 * unit - 21 * cell // 2) * 3 // 7 if is_wide else 2 * unit
    canvas.text("POCKET", (width - 2 * canvas.text_width("POCKET")) // 2, top, ACCENT, 2)
    colours = dict(zip(KINDS + "M+", KIND_COLOURS + (_NAME, _GHOST)))
    tiles = {mark: block(cell, colour) for mark, colour in colours.items()}
    top += 12 * unit
    for line in BLOCKS:
        for x, mark in enumerate(line):
            if mark != ".":
                canvas.paste(tiles[mark], left + cell * x, top, cell)
        top += cell if line else cell // 2
    return top
