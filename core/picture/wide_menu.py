"""A menu's two columns, on a display that is wider than it is high."""

from __future__ import annotations

from core.picture.marks import Column
from core.picture.menu_lists import ITEM, NOTE
from core.picture.notice import wrapped

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.picture.menu_view import MenuView

_ABOUT_LINES = 5  # how many lines of notes an explanation under the items may take the place of


def lay_out_wide(view: MenuView, top: int) -> tuple[Column, int, int]:
    """Place all but the items. Returns the column that is left for those, with its top and bottom."""
    canvas, menu, marks = view.canvas, view.menu, view.marks
    unit, half, bottom = canvas.unit, canvas.width // 2, canvas.height
    if menu.has_logo or menu.notes or (menu.about and not view.explains()):
        column = Column(half + 2 * menu.has_logo, half - 2 * menu.has_logo)
        if menu.has_logo:
            top = marks.put_notes(column, unit, bottom, view.notes(column))
        else:
            top = _put_notes_beside(view, top, Column(0, half - 3 * unit), column)
        bottom = view.put_about(column, bottom)
        return column, top + max(0, bottom - top - len(menu.items) * ITEM * unit) // 2 * menu.has_logo, bottom
    if view.explains():
        beside = Column(half + 5 * unit, half - 5 * unit)
        marks.put_rule(beside.x - unit, top, 1, bottom - top)
        marks.put_prose(beside, top + unit, wrapped(canvas, view.about(), beside.width - 2 * unit))
        return Column(0, half + 2 * unit), top, bottom
    return Column(half // 2, half), top, bottom


def _put_notes_beside(view: MenuView, top: int, left: Column, right: Column) -> int:
    """The notes run on above the items, if that lets them all show. Returns where the items start."""
    canvas, menu = view.canvas, view.menu
    if not menu.items and not menu.notes:
        left = Column(0, canvas.width)
    notes, room = view.notes(left), (canvas.height - top + canvas.unit) // (NOTE * canvas.unit)
    taken = len(menu.items) + _ABOUT_LINES * view.explains()
    if len(notes) + taken >= 2 * room or left.width == canvas.width:
        room = len(notes)
    below = view.marks.put_notes(left, top - canvas.unit, canvas.height, notes[:room])
    view.put_field(left, below, canvas.height)
    return max(top, view.marks.put_notes(right, top - canvas.unit, canvas.height, notes[room:]) - 2 * canvas.unit)
