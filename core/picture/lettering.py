"""The banner across the well at a game's end."""

from __future__ import annotations

from core.picture.surface import ACCENT, ON_ACCENT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.picture.layout import Area
    from core.picture.surface import Surface


def draw_ending(canvas: Surface, layout: Area, words: str) -> None:
    unit, words = canvas.unit, words.upper()
    width = min(canvas.text_width(words), canvas.width - 10 * unit)
    x = min(max((layout.left + layout.right - width) // 2, 5 * unit), canvas.width - width - 5 * unit)
    y = (layout.top + layout.floor) // 2 - 6 * unit
    canvas.blank(x - 5 * unit, y - 5 * unit, width + 10 * unit, 15 * unit)
    canvas.box(x - 3 * unit, y - 3 * unit, width + 6 * unit, 11 * unit, ACCENT)
    canvas.text(words, x, y, ON_ACCENT)
