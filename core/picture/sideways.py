"""A game's arrangement on a wide display, such as an OLED on its side."""

from __future__ import annotations

from core.picture.columns import choose_cell, has_one_slot, put_figures, put_first_slot
from core.picture.layout import Place, Span
from core.words import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.picture.layout import Layout
    from core.picture.surface import Surface

_FIGURES = 62  # the units that eight large digits want, with their margin


def arrange_sideways(layout: Layout, canvas: Surface) -> None:
    """From the left: the hold over the rival, the well, the previews, and the figures over the message."""
    cell, alone = choose_cell(layout, canvas, canvas.width // 3 // layout.columns), has_one_slot(layout)
    floor = (canvas.height + layout.rows * cell) // 2
    unit, rules = layout.unit, layout.rules
    slots = max(4 * layout.slot_cell, canvas.text_width(say("next")))
    left = max(slots, 18 * unit * layout.has_rival) + 6 * unit
    spare = max(0, canvas.width - left - layout.columns * cell - _FIGURES * unit - (0 if alone else slots + 2 * unit))
    put_first_slot(layout, unit + spare // 3, unit, alone)
    rival_cell = min(2 * unit, 20 * unit // layout.columns, (canvas.height - 8 * unit) // rules.height)
    layout.rival = Place(rival_cell, 0, canvas.height - unit, rules.height)
    layout.put_well(cell, left + spare * 2 // 3, floor)
    layout.meter = layout.right + 3 * unit
    x = layout.meter + (1 + 2 * layout.has_rival) * unit
    layout.message = Span(x, canvas.height - 6 * unit, canvas.width - x)
    if not alone:
        layout.put_slots(say("next"), rules.previews, x, unit)
        x += slots + 2 * unit
    put_figures(layout, canvas, x + 2 * unit, canvas.width - 2 * (unit - 1), unit, layout.message.y)
