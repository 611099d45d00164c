"""A menu, in one column or, on a wide display, two."""

from __future__ import annotations

from core.picture.marks import PROSE, Column
from core.picture.menu_lists import ITEM, MenuLists
from core.picture.notice import wrapped
from core.picture.surface import ACCENT, WALL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.app.app import App
    from core.app.screen import Menu
    from core.picture.surface import Surface

_BEAT_TICKS = 45


class MenuView:
    """Lays a menu out whenever it changes, and draws what differs from last time."""

    def __init__(self, canvas: Surface, menu: Menu, battery: int | None, app: App | None = None) -> None:
        """`app` gives the idle time, by which long notes scroll."""
        self.canvas, self.menu, self._battery, self._app = canvas, menu, battery, app
        self._version = self._beat = -1
        self.marks = MenuLists(canvas, menu, 0)
        self._top = 9 * canvas.unit
        if menu.has_logo:
            self._top = canvas.logo()
        else:
            canvas.box(0, 7 * canvas.unit, canvas.width, 1, WALL)

    def update(self) -> bool:
        """Redraw the menu if it has changed, and return whether it had."""
        old, beat = self.marks, self._app.idle_ticks // _BEAT_TICKS if self._app else 0
        if self._version == self.menu.version and not (old.scrolls and beat != self._beat):
            return False
        self._version, self._beat = self.menu.version, beat
        self.marks = MenuLists(self.canvas, self.menu, beat)
        self._lay_out()
        self.marks.draw_over(old)
        return True

    def _lay_out(self) -> None:
        canvas, menu, marks = self.canvas, self.menu, self.marks
        unit, half, top, bottom = canvas.unit, canvas.width // 2, self._top, canvas.height
        whole = Column(0, canvas.width)
        if not menu.has_logo:
            marks.put_line(whole, 0, menu.title, None, ACCENT)
        if self._battery is not None and canvas.text_width(menu.title) < canvas.width - 18 * unit:
            marks.put_battery(half if menu.has_logo and bottom < canvas.width else canvas.width, self._battery)
        if canvas.height >= canvas.width:
            column = Column(12 * (unit - 1), canvas.width - 24 * (unit - 1))
            top += 2 * unit
            bottom = self.put_about(whole, bottom)
            items = (min(len(menu.items), 3) * ITEM + 3) * unit
            top = marks.put_notes(column, top, bottom - items, self.notes(column))
            top = self.put_field(column, top, bottom - items)
        else:
            from core.picture.wide_menu import lay_out_wide

            column, top, bottom = lay_out_wide(self, top)
        if menu.letters:
            marks.put_initials(column, top + 10 * unit, menu.letters, menu.cursor)
        marks.put_items(column, top, bottom)

    def explains(self) -> bool:
        """Whether any item has a line about itself. If none has, the menu's paragraph goes above its notes."""
        return any([item.about for item in self.menu.items])

    def about(self) -> str:
        menu = self.menu
        return (menu.items[menu.cursor].about if 0 <= menu.cursor < len(menu.items) else "") or menu.about

    def notes(self, column: Column) -> list[tuple[str, str]]:
        menu = self.menu
        lines = wrapped(self.canvas, "" if self.explains() else menu.about, column.width - 2 * self.canvas.unit)
        return [(line, "") for line in lines] + list(menu.notes)

    def put_field(self, column: Column, top: int, bottom: int) -> int:
        """Add the menu's field, if it has one. Returns the y for what follows."""
        if not self.menu.field_rows:
            return top
        from core.picture.menu_field import put_field

        return put_field(self.marks, self.menu.field_rows, column, top, bottom, self.canvas.unit)

    def put_about(self, column: Column, bottom: int) -> int:
        """Add the explanation at the foot, and return its top. It has room for the longest, so the items keep still."""
        canvas, unit = self.canvas, self.canvas.unit
        if not self.explains():
            return bottom
        longest = max([item.about or self.menu.about for item in self.menu.items], key=len)
        lines = wrapped(canvas, self.about(), column.width - 2 * unit)
        count = max(len(lines), len(wrapped(canvas, longest, column.width - 2 * unit)))
        top = bottom - (min(count, 6) * PROSE + 2) * unit
        self.marks.put_rule(column.x, top, column.width, 1)
        self.marks.put_prose(column, top + 2 * unit, lines)
        return top - unit
