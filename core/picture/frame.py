"""Lays a game out, and draws what surrounds it and never changes."""

from __future__ import annotations

from collections import namedtuple

from core.picture.layout import lay_out
from core.picture.surface import FAINT, WALL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.game import Game
    from core.picture.surface import Surface

# What a view needs of a `Layout`, without its code, which a board can then unload. `middle` is twice the well's.
Geometry = namedtuple(
    "Geometry",
    "well slots slot_cell gauges digits digit_scale zero_padded message countdown middle rival meter floor cell rows",
)


def draw_frame(canvas: Surface, game: Game) -> Geometry:
    """Draw the labels, walls and floor. Returns where everything else goes."""
    layout = lay_out(canvas, game)
    for label in layout.labels:
        canvas.text(label.text, label.x, label.y, FAINT)
    for leader in layout.leaders:
        canvas.box(leader.x, leader.y, leader.width, 1, WALL)
    if layout.colon:
        canvas.text(":", layout.colon.x, layout.colon.y, scale=layout.digit_scale)
    thick, large = layout.unit, not canvas.in_colour and layout.cell > 3  # such cells end in a blank line
    gap = int(not large or layout.left > 1)  # between the walls and the cells
    left, right = layout.left - thick - gap, layout.right + gap
    top, floor = layout.floor - layout.rules.height * layout.cell, layout.floor - large
    canvas.box(left, top, thick, floor - top, WALL)
    canvas.box(right, top, thick, floor - top, WALL)
    if floor + thick <= canvas.height:
        canvas.box(left, floor, right - left + thick, thick, WALL)
    digits = (layout.gauges, layout.digits, layout.digit_scale, layout.zero_padded)
    words = (layout.message, layout.countdown(), (layout.left + layout.right, layout.top + layout.floor))
    rival = (layout.rival, layout.meter, layout.floor, layout.cell, layout.rows)
    slots = [slot for slot in layout.slots if slot.y <= canvas.height]  # a user's rules may have more than fit
    return Geometry(layout.place(), slots, layout.slot_cell, *(digits + words + rival))
