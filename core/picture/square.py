"""A game's arrangement on a colour display that is about as high as it is wide, or higher."""

from __future__ import annotations

from core.picture.columns import choose_cell, has_one_slot, put_figures, put_first_slot
from core.picture.layout import Place, Span
from core.words import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.picture.layout import Layout
    from core.picture.surface import Surface

_PANELS = (0, 37, 80)  # the width of the figures, by the display's unit


def arrange_square(layout: Layout, canvas: Surface) -> None:
    """The hold, the figures and the message; the well; the previews over the rival."""
    unit, rules, panel, alone = layout.unit, layout.rules, _PANELS[layout.unit], has_one_slot(layout)
    across = (canvas.width - panel - 6) // (layout.columns + (0 if alone else 4))
    if layout.has_rival:
        across = min(across, (canvas.width - panel - 8) // layout.columns - 1)
    cell = choose_cell(layout, canvas, min(across, panel // 4))  # the hold lies over the figures
    floor = (canvas.height + layout.rows * cell) // 2
    previews = max(0 if alone else 4 * cell, (layout.columns + 2) * layout.has_rival)
    spare = canvas.width - panel - layout.columns * cell - previews - 6
    left = spare // 4
    layout.put_well(cell, panel + 3 + spare * 2 // 3, floor)
    top = max(0, layout.top - 2 * unit) if canvas.height > canvas.width else 2 * unit - 2 * (unit == 1)
    bottom = min(canvas.height, floor + 3 * unit)
    layout.message = Span(left + 1, bottom - 19 * unit, panel - 3)
    put_figures(
        layout, canvas, left + 1, left + panel - 2, put_first_slot(layout, left + 1, top, alone), layout.message.y
    )
    if not alone:
        layout.put_slots(say("next"), rules.previews, layout.right + 4 + spare // 6, top)
    layout.meter = layout.right + 2 + unit
    rival_cell = (
        min(unit + 1, (canvas.width - layout.meter - 2 * unit) // layout.columns, floor // 2 // rules.height) or 1
    )
    rival_left = canvas.width - layout.columns * rival_cell - 4 * (unit - 1)
    layout.rival = Place(rival_cell, rival_left, min(floor, canvas.height - unit), rules.height)
