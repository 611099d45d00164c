"""The arrangements for a display on its side, and for wells that leave little room."""

from __future__ import annotations

from core.picture.font import LINES_SIGN
from core.picture.layout import Label, Point, Span

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.picture.layout import Layout

_THREE_LETTERS = {"SCORE": "PTS", "LEVEL": "LVL", "SPEED": "SPD", "LINES": "LNS"}


def sideways(layout: Layout) -> Layout:
    rules = layout.rules
    cell = max(1, min(63 // layout.rows, 34 // rules.width))
    layout.put_well(cell, 57 - rules.width * cell // 2, (63 + layout.rows * cell) // 2)
    y = 8
    if rules.hold:
        layout.labels.append(Label("HOLD", 0, 2))
        layout.slots.append(Point(22, 8))
        y = 16
    for gauge, name in zip(layout.gauges, layout.names):
        layout.labels.append(Label(name, 0, y))
        layout.put_number(gauge, 35, y + 7)
        y += 17
    layout.put_slots("NEXT", rules.previews, 80, 1)
    layout.message = Span(76, 58, 52)
    return layout


def panel(layout: Layout, cell: int) -> Layout:
    """Everything in a column three digits wide."""
    layout.put_well(cell, 1, 128)
    y = layout.put_slots("NXT", layout.rules.previews, 52, 3)
    for index, name in enumerate(layout.names):
        layout.labels.append(Label(_THREE_LETTERS.get(name, name[:3]), 52, y + 6))
        groups = 1 if index else 3
        y += 7 + 6 * groups
        layout.digits.append([Point(60 - 4 * (place % 3), y - 6 * (place // 3)) for place in range(3 * groups)])
        y += 6
    return layout


def strip(layout: Layout, cell: int) -> Layout:
    """Everything in one line above the well."""
    layout.put_well(cell, (65 - layout.rules.width * cell) // 2, 128)
    layout.zero_padded = True
    layout.labels += [Label(layout.names[1][0], 26, 1), Label(LINES_SIGN, 39, 1)]
    for gauge, right, count in zip(layout.gauges, (23, 37, 54), (6, 2, 3)):
        layout.put_number(gauge, right, 1, count)
    layout.slot_cell = 2
    layout.slots = [Point(56, 8)] * layout.rules.previews
    return layout
