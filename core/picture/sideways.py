"""A game's arrangement in columns, for a colour display or an OLED on its side."""

from __future__ import annotations

from core.gauges import TIME
from core.picture.layout import Label, Place, Span, digits_for
from core.words import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.picture.layout import Layout
    from core.picture.surface import Surface

_LARGEST_CELL, _LARGEST_OLED_CELL = 12, 8
_PANELS = (0, 37, 80)  # the width of a squarish display's figures, by its unit
_FIGURES = 62  # the units that eight large digits want, with their margin


def arrange_sideways(layout: Layout, canvas: Surface) -> None:
    square = canvas.is_squarish
    alone = not layout.rules.hold and layout.rules.previews <= 1  # one preview takes the hold's place
    across = canvas.width // 3 // layout.columns
    if square:
        across = (canvas.width - _PANELS[layout.unit] - 6) // (layout.columns + (0 if alone else 4))
        if layout.has_rival:
            across = min(across, (canvas.width - _PANELS[layout.unit] - 8) // layout.columns - 1)
        across = min(across, _PANELS[layout.unit] // 4)  # the hold lies over the figures
    cell = min(canvas.height // layout.rows, across, _LARGEST_CELL if canvas.in_colour else _LARGEST_OLED_CELL)
    if not cell:
        raise ValueError("the well is too large for the display")
    # In colour the slots share the well's tiles.
    layout.slot_cell = cell if canvas.in_colour else 3 + alone
    floor = (canvas.height + layout.rows * cell) // 2
    (_square if square else _wide)(layout, canvas, cell, floor, alone)


def _wide(layout: Layout, canvas: Surface, cell: int, floor: int, alone: bool) -> None:
    """From the left: the hold over the rival, the well, the previews, and the figures over the message."""
    unit, rules = layout.unit, layout.rules
    slots = max(4 * layout.slot_cell, canvas.text_width(say("next")))
    left = max(slots, 18 * unit * layout.has_rival) + 6 * unit
    spare = max(0, canvas.width - left - layout.columns * cell - _FIGURES * unit - (0 if alone else slots + 2 * unit))
    _first_slot(layout, unit + spare // 3, unit, alone)
    rival_cell = min(2 * unit, 20 * unit // layout.columns, (canvas.height - 8 * unit) // rules.height)
    layout.rival = Place(rival_cell, 0, canvas.height - unit, rules.height)
    layout.put_well(cell, left + spare * 2 // 3, floor)
    layout.meter = layout.right + 3 * unit
    x = layout.meter + (1 + 2 * layout.has_rival) * unit
    layout.message = Span(x, canvas.height - 6 * unit, canvas.width - x)
    if not alone:
        layout.put_slots(say("next"), rules.previews, x, unit)
        x += slots + 2 * unit
    _figures(layout, canvas, x + 2 * unit, canvas.width - 2 * (unit - 1), unit, layout.message.y)


def _square(layout: Layout, canvas: Surface, cell: int, floor: int, alone: bool) -> None:
    """The hold, the figures and the message; the well; the previews over the rival."""
    unit, rules, panel = layout.unit, layout.rules, _PANELS[layout.unit]
    previews = max(0 if alone else 4 * cell, (layout.columns + 2) * layout.has_rival)
    spare = canvas.width - panel - layout.columns * cell - previews - 6
    left = spare // 4
    layout.put_well(cell, panel + 3 + spare * 2 // 3, floor)
    top = max(0, layout.top - 2 * unit) if canvas.height > canvas.width else 2 * unit - 2 * (unit == 1)
    bottom = min(canvas.height, floor + 3 * unit)
    layout.message = Span(left + 1, bottom - 19 * unit, panel - 3)
    _figures(layout, canvas, left + 1, left + panel - 2, _first_slot(layout, left + 1, top, alone), layout.message.y)
    if not alone:
        layout.put_slots(say("next"), rules.previews, layout.right + 4 + spare // 6, top)
    layout.meter = layout.right + 2 + unit
    rival_cell = (
        min(unit + 1, (canvas.width - layout.meter - 2 * unit) // layout.columns, floor // 2 // rules.height) or 1
    )
    rival_left = canvas.width - layout.columns * rival_cell - 4 * (unit - 1)
    layout.rival = Place(rival_cell, rival_left, min(floor, canvas.height - unit), rules.height)


def _first_slot(layout: Layout, x: int, y: int, alone: bool) -> int:
    rules = layout.rules
    return layout.put_slots(say("next" if alone else "hold"), rules.previews if alone else rules.hold, x, y)


def _figures(layout: Layout, canvas: Surface, left: int, right: int, top: int, bottom: int) -> None:
    """Large digits, under their labels or, with less room, beside them."""
    unit = layout.unit
    pitch = min((bottom - top) // len(layout.gauges), 23 * unit)
    under = pitch >= 17 * unit
    scale = layout.digit_scale = 2 if under or right - left >= 48 * unit else 1
    for gauge, name in zip(layout.gauges, layout.names):
        width = canvas.text_width(name)
        x, y = (right - width, top) if under else (left, top + 5 * unit * (scale - 1))
        layout.labels.append(Label(name, x, y))
        if under and x - left > 6 * unit:
            layout.leaders.append(Span(left + unit, y + 2 * unit, x - left - 3 * unit))
        room = right - left - (0 if under else width + 2 * unit)
        count = 4 if gauge == TIME else min(digits_for(gauge), (room + 1) // (3 * unit * scale + 1))
        layout.put_number(gauge, right, top + 6 * unit * under, count)
        top += pitch
