"""A game's arrangement on the OLED held upright: 64 pixels wide and 128 high."""

from __future__ import annotations

from core.gauges import TIME
from core.picture.layout import Label, Place, Point, Span, digits_for
from core.words import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.picture.layout import Layout
    from core.picture.surface import Surface

_PANEL, _STRIP = 14, 8  # the pixels that a side panel needs, and a strip above the well
_LARGE_CELL = 6  # worth squeezing the figures into a strip for


def arrange_upright(layout: Layout, canvas: Surface) -> None:
    rules = layout.rules
    sparse = not rules.hold and rules.previews <= 1 and len(layout.gauges) <= 3 and not layout.has_rival
    header = 6 * len(layout.gauges) + 5  # a line for each, and one for the message
    for cell in range(8, 0, -1):
        beside, above = 64 - layout.columns * cell, 128 - layout.rows * cell
        if beside >= _panel(layout) and above >= header:
            _header_and_panel(layout, cell, canvas)
            return
        if sparse and cell >= _LARGE_CELL and beside >= 2 and above >= _STRIP:
            _strip(layout, cell)
            return
    raise ValueError("the well is too large for the display")


def _panel(layout: Layout) -> int:
    return max(_PANEL, (layout.columns + 4) * layout.has_rival)  # the rival has a pixel for each cell


def _header_and_panel(layout: Layout, cell: int, canvas: Surface) -> None:
    layout.put_well(cell, (66 - _panel(layout) - layout.columns * cell) // 2, 128 - (cell <= 3))
    gauges, names = layout.gauges, layout.names
    pair = _pair(layout, canvas) if len(gauges) > 2 and layout.top < 7 * len(gauges) + 9 else None
    if pair and pair[1] != names[2] and gauges[0] == TIME:  # the clock needs no label, so it shares a line best
        layout.swap_first_gauges()
        gauges, pair = layout.gauges, _pair(layout, canvas)
    lines = len(gauges) + (not pair)  # with the message's
    pitch = 7 if 7 * lines <= layout.top else 6
    y = pitch - 6
    for index, gauge in enumerate(gauges):
        name, left, right = names[index], 0, 64
        if pair and index == 1:
            name, right = pair[0], _width(canvas, pair[0], gauge)
        elif pair and index == 2:
            name, left, y = pair[1], 64 - _width(canvas, pair[1], gauge), y - pitch
        layout.labels.append(Label(name, left, y))
        layout.put_number(gauge, right, y)
        y += pitch
    layout.message = Span(0, y + pitch - 6, 64)
    y = layout.put_slots(say("hold.short"), layout.rules.hold, 52, max(24, y + 9))
    layout.put_slots(say("next.short"), layout.rules.previews, 52, y)
    layout.rival = Place(1, min(54, 64 - layout.columns), 127, layout.rules.height)
    layout.meter = layout.right + 1


def _pair(layout: Layout, canvas: Surface) -> tuple[str, str] | None:
    """The longest names under which the second and third gauges can share a line, if any."""
    second, third = layout.names[1:3]
    short_second, short_third = layout.short_name(1), layout.short_name(2)
    for names in ((second, third), (short_second, third), (second, short_third), (short_second, short_third)):
        if _width(canvas, names[0], layout.gauges[1]) + _width(canvas, names[1], layout.gauges[2]) <= 61:
            return names
    return None


def _width(canvas: Surface, name: str, gauge: str) -> int:
    return canvas.text_width(name) + 4 * digits_for(gauge) + 2


def _strip(layout: Layout, cell: int) -> None:
    """Put everything in one line above the well. A message then lies across the well, under where pieces spawn."""
    layout.put_well(cell, (65 - layout.columns * cell) // 2, 128)
    layout.zero_padded = True
    layout.labels += [Label(layout.names[1][0], 26, 1), Label("~", 39, 1)]
    for gauge, right, count in zip(layout.gauges, (23, 37, 54), (6, 2, 3)):
        layout.put_number(gauge, right, 1, count)
    layout.slot_cell = 2
    layout.slots = [Point(56, 8)] * layout.rules.previews
    layout.message = Span(layout.left, layout.top + 3 * cell, layout.right - layout.left)
