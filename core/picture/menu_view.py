"""A menu, in one column or, on a wide display, two."""

from __future__ import annotations

from core.picture.marks import PROSE, Column
from core.picture.menu_lists import ITEM, NOTE, MenuLists
from core.picture.notice import wrapped
from core.picture.surface import ACCENT, WALL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.app.app import App
    from core.app.screen import Menu
    from core.picture.surface import Surface

_BEAT_TICKS = 45
_ABOUT_LINES = 5  # of notes, that an explanation under the items may take the place of


class MenuView:
    def __init__(self, canvas: Surface, menu: Menu, battery: int | None, app: App | None = None) -> None:
        """The app's idle time moves long notes."""
        self._canvas, self._menu, self._battery, self._app = canvas, menu, battery, app
        self._version = self._beat = -1
        self._marks = MenuLists(canvas, menu, 0)
        self._top = 9 * canvas.unit
        if menu.has_logo:
            self._top = canvas.logo()
        else:
            canvas.box(0, 7 * canvas.unit, canvas.width, 1, WALL)

    def update(self) -> bool:
        """True if there was anything to look at."""
        old, beat = self._marks, self._app.idle_ticks // _BEAT_TICKS if self._app else 0
        if self._version == self._menu.version and not (old.scrolls and beat != self._beat):
            return False
        self._version, self._beat = self._menu.version, beat
        self._marks = MenuLists(self._canvas, self._menu, beat)
        self._lay_out()
        self._marks.draw_over(old)
        return True

    def _lay_out(self) -> None:
        canvas, menu, marks = self._canvas, self._menu, self._marks
        unit, half, top, bottom = canvas.unit, canvas.width // 2, self._top, canvas.height
        whole = Column(0, canvas.width)
        if not menu.has_logo:
            marks.put_line(whole, 0, menu.title, None, ACCENT)
        if self._battery is not None and canvas.text_width(menu.title) < canvas.width - 18 * unit:
            marks.put_battery(half if menu.has_logo and bottom < canvas.width else canvas.width, self._battery)
        if canvas.height >= canvas.width:
            column = Column(12 * (unit - 1), canvas.width - 24 * (unit - 1))
            top += 2 * unit
            bottom = self._put_about(whole, bottom)
            items = (min(len(menu.items), 3) * ITEM + 3) * unit
            top = marks.put_notes(column, top, bottom - items, self._notes(column))
        elif menu.has_logo or menu.notes or (menu.about and not self._explains()):
            column = Column(half + 2 * menu.has_logo, half - 2 * menu.has_logo)
            if menu.has_logo:
                top = marks.put_notes(column, unit, bottom, self._notes(column))
            else:
                top = self._put_notes_beside(Column(0, half - 3 * unit), column)
            bottom = self._put_about(column, bottom)
            top += max(0, bottom - top - len(menu.items) * ITEM * unit) // 2 * menu.has_logo
        elif self._explains():
            column = Column(0, half + 2 * unit)
            beside = Column(half + 5 * unit, half - 5 * unit)
            marks.put_rule(beside.x - unit, top, 1, bottom - top)
            marks.put_prose(beside, top + unit, wrapped(canvas, self._about(), beside.width - 2 * unit))
        else:
            column = Column(half // 2, half)
        if menu.letters:
            marks.put_initials(column, top + 10 * unit, menu.letters, menu.cursor)
        marks.put_items(column, top, bottom)

    def _explains(self) -> bool:
        """If no item has a line about itself, the menu's paragraph leads its notes."""
        return any([item.about for item in self._menu.items])

    def _about(self) -> str:
        menu = self._menu
        return (menu.items[menu.cursor].about if 0 <= menu.cursor < len(menu.items) else "") or menu.about

    def _notes(self, column: Column) -> list[tuple[str, str]]:
        menu = self._menu
        lines = wrapped(self._canvas, "" if self._explains() else menu.about, column.width - 2 * self._canvas.unit)
        return [(line, "") for line in lines] + list(menu.notes)

    def _put_about(self, column: Column, bottom: int) -> int:
        """At the foot, with room for the longest so that the items keep still. Returns its top."""
        canvas, unit = self._canvas, self._canvas.unit
        if not self._explains():
            return bottom
        longest = max([item.about or self._menu.about for item in self._menu.items], key=len)
        lines = wrapped(canvas, self._about(), column.width - 2 * unit)
        count = max(len(lines), len(wrapped(canvas, longest, column.width - 2 * unit)))
        top = bottom - (min(count, 6) * PROSE + 2) * unit
        self._marks.put_rule(column.x, top, column.width, 1)
        self._marks.put_prose(column, top + 2 * unit, lines)
        return top - unit

    def _put_notes_beside(self, left: Column, right: Column) -> int:
        """They run on above the items if they then all show. Returns where the items start."""
        canvas, menu, top = self._canvas, self._menu, self._top
        if not menu.items and not menu.notes:
            left = Column(0, canvas.width)
        notes, room = self._notes(left), (canvas.height - top + canvas.unit) // (NOTE * canvas.unit)
        taken = len(menu.items) + _ABOUT_LINES * self._explains()
        if len(notes) + taken >= 2 * room or left.width == canvas.width:
            room = len(notes)
        self._marks.put_notes(left, top - canvas.unit, canvas.height, notes[:room])
        return max(top, self._marks.put_notes(right, top - canvas.unit, canvas.height, notes[room:]) - 2 * canvas.unit)
