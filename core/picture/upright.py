"""A game's arrangement on the OLED held upright: 64 pixels wide and 128 high."""

from __future__ import annotations

from core.picture.layout import Label, Place, Point, Span, digits_for
from core.words import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.picture.layout import Layout
    from core.picture.surface import Surface

_PANEL, _HEADER, _STRIP = 14, 23, 8  # the pixels that each needs
_LARGE_CELL = 6  # worth squeezing the figures into a strip for


def arrange(layout: Layout, canvas: Surface) -> None:
    rules = layout.rules
    sparse = not rules.hold and rules.previews <= 1 and len(layout.gauges) <= 3 and not layout.has_rival
    for cell in range(8, 0, -1):
        beside, above = 64 - layout.columns * cell, 128 - layout.rows * cell
        if beside >= _PANEL and above >= _HEADER:
            _header_and_panel(layout, cell, canvas)
            return
        if sparse and cell >= _LARGE_CELL and beside >= 2 and above >= _STRIP:
            _strip(layout, cell)
            return
    raise ValueError("the well is too large for the display")


def _header_and_panel(layout: Layout, cell: int, canvas: Surface) -> None:
    layout.put_well(cell, (52 - layout.columns * cell) // 2, 128 - (cell <= 3))
    gauges, names = layout.gauges, layout.names
    lines = len(gauges) + 1 - (len(gauges) > 2 and layout.top < 7 * len(gauges) + 9)  # with the message's
    pitch = 7 if 7 * lines <= layout.top else 6
    index, y = 0, pitch - 6
    while index < len(gauges):
        if index == 1 and lines == len(gauges):
            _pair(layout, canvas, y)
            index += 1
        else:
            layout.labels.append(Label(names[index], 0, y))
            layout.put_number(gauges[index], 64, y)
        index, y = index + 1, y + pitch
    layout.message = Span(0, y + pitch - 6, 64)
    y = layout.put_slots(say("hold.short"), layout.rules.hold, 52, max(24, y + 9))
    layout.put_slots(say("next.short"), layout.rules.previews, 52, y)
    layout.rival = Place(1, 54, 127, layout.rules.height)
    layout.meter = layout.right + 1


def _pair(layout: Layout, canvas: Surface, y: int) -> None:
    """The second and third gauges share a line, under short names as far as need be."""
    gauges, names = layout.gauges[1:3], layout.names[1:3]
    for index in (0, 1, None):
        widths = [canvas.text_width(name) + 4 * digits_for(gauge) + 2 for name, gauge in zip(names, gauges)]
        if sum(widths) > 62 and index is not None:
            names[index] = layout.short_name(index + 1)
    while sum(widths) > 63:  # a name of one's own, with no short form
        index = int(len(names[1]) > len(names[0]))
        widths[index] -= canvas.text_width(names[index][-1]) + 1
        names[index] = names[index][:-1]
    layout.labels += [Label(names[0], 0, y), Label(names[1], 64 - widths[1], y)]
    layout.put_number(gauges[0], widths[0], y)
    layout.put_number(gauges[1], 64, y)


def _strip(layout: Layout, cell: int) -> None:
    """Everything in one line above the well; a message lies across the well, under where pieces enter."""
    layout.put_well(cell, (65 - layout.columns * cell) // 2, 128)
    layout.zero_padded = True
    layout.labels += [Label(layout.names[1][0], 26, 1), Label("~", 39, 1)]
    for gauge, right, count in zip(layout.gauges, (23, 37, 54), (6, 2, 3)):
        layout.put_number(gauge, right, 1, count)
    layout.slot_cell = 2
    layout.slots = [Point(56, 8)] * layout.rules.previews
    layout.message = Span(layout.left, layout.top + 3 * cell, layout.right - layout.left)
