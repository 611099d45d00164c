"""A menu's two lists as marks: its notes and its items. Each scrolls if it is too long."""

from __future__ import annotations

from core.picture.marks import Box, Marks
from core.picture.surface import ACCENT, ALARM, FAINT, ON_ACCENT, PLAIN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from core.app.screen import Menu
    from core.picture.marks import Column
    from core.picture.surface import Surface

ITEM, NOTE = 8, 7  # the pitch of each kind of line, in units
_SCROLL_REST = 3  # the beats for which scrolling rests at each end


class MenuLists(Marks):
    """A display list to which a menu's notes, items and initials can be added."""

    def __init__(self, canvas: Surface, menu: Menu, beat: int) -> None:
        """Items follow the cursor. Notes have none, and move by a line with each `beat`."""
        super().__init__(canvas)
        self._menu, self._beat = menu, beat
        self.scrolls = False

    def put_notes(self, column: Column, y: int, bottom: int, notes: Sequence[tuple[str, str]]) -> int:
        """Add the notes that fit, and return the y for what follows."""
        unit = self._canvas.unit
        room, first = max(1, (bottom - y) // (NOTE * unit)), 0
        if len(notes) > room:
            self.scrolls = True
            extra = len(notes) - room
            first = max(0, min(self._beat % (extra + 2 * _SCROLL_REST) - _SCROLL_REST + 1, extra))
            column = self.put_scroll_bar(column, y + unit, (room * NOTE - 1) * unit, first, room, len(notes))
        for left, right in notes[first : first + room]:
            centred = self._menu.has_logo and not right
            self.put_line(column, y, left, None if centred else right, ALARM if centred else FAINT if right else PLAIN)
            y += NOTE * unit
        return y + 3 * unit if notes else y

    def put_items(self, column: Column, y: int, bottom: int) -> None:
        menu, unit = self._menu, self._canvas.unit
        count, room = len(menu.items), max(1, (bottom - y + unit) // (ITEM * unit))
        first = max(0, min(menu.cursor - room // 2, count - room))
        if count > room:
            column = self.put_scroll_bar(column, y, (room * ITEM - 1) * unit, first, room, count)
        for index in range(first, min(count, first + room)):
            item, chosen = menu.items[index], index == menu.cursor
            if chosen:
                self.boxes.append(Box(column.x, y, column.width, 7 * unit, ACCENT))
            self.put_line(column, y, item.label, item.value or None, ON_ACCENT if chosen else PLAIN)
            y += ITEM * unit
