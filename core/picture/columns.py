"""What the two arrangements in columns share: the sideways one and the square one."""

from __future__ import annotations

from core.gauges import TIME
from core.picture.layout import Label, Span, digits_for
from core.words import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.picture.layout import Layout
    from core.picture.surface import Surface

_LARGEST_CELL, _LARGEST_OLED_CELL = 12, 8


def has_one_slot(layout: Layout) -> bool:
    """Whether one preview takes the hold's place, so that no second column of pieces is needed."""
    return not layout.rules.hold and layout.rules.previews <= 1


def choose_cell(layout: Layout, canvas: Surface, widest: int) -> int:
    cell = min(canvas.height // layout.rows, widest, _LARGEST_CELL if canvas.in_colour else _LARGEST_OLED_CELL)
    if not cell:
        raise ValueError("the well is too large for the display")
    layout.slot_cell = cell if canvas.in_colour else 3 + has_one_slot(layout)  # in colour they share the well's tiles
    return cell


def put_first_slot(layout: Layout, x: int, y: int, alone: bool) -> int:
    rules = layout.rules
    return layout.put_slots(say("next" if alone else "hold"), rules.previews if alone else rules.hold, x, y)


def put_figures(layout: Layout, canvas: Surface, left: int, right: int, top: int, bottom: int) -> None:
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
