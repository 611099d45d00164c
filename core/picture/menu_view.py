"""A menu, in one column or, on a wide display, two. A change redraws only the marks that differ."""

from __future__ import annotations

from collections import namedtuple

from core.loader import load
from core.picture.notice import wrapped
from core.picture.surface import ACCENT, ALARM, FAINT, GONE, ON_ACCENT, PLAIN, WALL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from core.app.app import App
    from core.app.screen import Menu
    from core.picture.surface import Surface

_Text = namedtuple("_Text", "text x y ink scale")
_Box = namedtuple("_Box", "x y width height ink")
_Column = namedtuple("_Column", "x width")

_ITEM, _NOTE, _PROSE = 8, 7, 6  # the pitch of each kind of line, in units
_SCROLL_TICKS, _SCROLL_REST = 45, 3  # notes that don't fit scroll by themselves, resting at each end


class MenuView:
    def __init__(self, canvas: Surface, menu: Menu, battery: int | None, app: App | None = None) -> None:
        """The app's idle time moves long notes."""
        self._canvas, self._menu, self._battery, self._app = canvas, menu, battery, app
        self._version = self._beat = -1
        self._scrolls = False
        self._texts: list[_Text] = []
        self._boxes: list[_Box] = []
        self._top = 9 * canvas.unit
        if menu.has_logo:
            self._top = load(canvas.package + ".logo", "draw_logo")(canvas)
        else:
            canvas.box(0, 7 * canvas.unit, canvas.width, 1, WALL)

    def update(self) -> bool:
        """True if there was anything to look at."""
        beat = self._app.idle_ticks // _SCROLL_TICKS if self._app else 0
        if self._version == self._menu.version and not (self._scrolls and beat != self._beat):
            return False
        self._version, self._beat = self._menu.version, beat
        canvas, old_texts, old_boxes = self._canvas, self._texts, self._boxes
        self._texts, self._boxes, self._scrolls = [], [], False
        self._lay_out()
        # In colour, text lies on top of its box: it goes first, and comes last.
        for text in old_texts:
            if text not in self._texts:
                canvas.text(text.text, text.x, text.y, text.ink + GONE, text.scale)
        for boxes, others, gone in ((old_boxes, self._boxes, GONE), (self._boxes, old_boxes, 0)):
            for box in boxes:
                if box not in others:
                    canvas.box(box.x, box.y, box.width, box.height, box.ink + gone)
        for text in self._texts:
            if text not in old_texts:
                canvas.text(text.text, text.x, text.y, text.ink, text.scale)
        return True

    def _lay_out(self) -> None:
        canvas, menu = self._canvas, self._menu
        unit, half, top, bottom = canvas.unit, canvas.width // 2, self._top, canvas.height
        whole = _Column(0, canvas.width)
        if not menu.has_logo:
            self._put_line(whole, 0, menu.title, None, ACCENT)
        if self._battery is not None and canvas.text_width(menu.title) < canvas.width - 18 * unit:
            self._put_battery(half if menu.has_logo and bottom < canvas.width else canvas.width, self._battery)
        if canvas.height >= canvas.width:
            column = _Column(12 * (unit - 1), canvas.width - 24 * (unit - 1))
            top += 2 * unit
            bottom = self._put_about(whole, bottom)
            items = (min(len(menu.items), 3) * _ITEM + 3) * unit
            top = self._put_notes(column, top, bottom - items, self._notes(column))
        elif menu.has_logo or menu.notes or (menu.about and not self._explains()):
            column = _Column(half, half)
            if menu.has_logo:
                top = self._put_notes(column, unit, bottom, self._notes(column))
            else:
                top = self._put_notes_beside(_Column(0, half - 3 * unit), column)
            bottom = self._put_about(column, bottom)
            top += max(0, bottom - top - len(menu.items) * _ITEM * unit) // 2 * menu.has_logo
        elif self._explains():
            column = _Column(0, half + 2 * unit)
            beside = _Column(half + 5 * unit, half - 5 * unit)
            self._boxes.append(_Box(beside.x - unit, top, 1, bottom - top, WALL))
            self._put_prose(beside, top + unit, wrapped(canvas, self._about(), beside.width - 2 * unit))
        else:
            column = _Column(half // 2, half)
        if menu.letters:
            self._put_initials(column, top + 10 * unit)
        self._put_items(column, top, bottom)

    def _explains(self) -> bool:
        """If no item has a line about itself, the menu's paragraph leads its notes."""
        return any([item.about for item in self._menu.items])

    def _about(self) -> str:
        menu = self._menu
        return (menu.items[menu.cursor].about if 0 <= menu.cursor < len(menu.items) else "") or menu.about

    def _notes(self, column: _Column) -> list[tuple[str, str]]:
        menu = self._menu
        lines = wrapped(self._canvas, "" if self._explains() else menu.about, column.width - 2 * self._canvas.unit)
        return [(line, "") for line in lines] + list(menu.notes)

    def _put_about(self, column: _Column, bottom: int) -> int:
        """At the foot, with room for the longest so that the items keep still. Returns its top."""
        canvas, unit = self._canvas, self._canvas.unit
        if not self._explains():
            return bottom
        longest = max([item.about or self._menu.about for item in self._menu.items], key=len)
        lines = wrapped(canvas, self._about(), column.width - 2 * unit)
        count = max(len(lines), len(wrapped(canvas, longest, column.width - 2 * unit)))
        top = bottom - (min(count, 6) * _PROSE + 2) * unit
        self._boxes.append(_Box(column.x, top, column.width, 1, WALL))
        self._put_prose(column, top + 2 * unit, lines)
        return top - unit

    def _put_prose(self, column: _Column, y: int, lines: list[str]) -> None:
        unit = self._canvas.unit
        for line in lines[: (self._canvas.height - y + unit) // (_PROSE * unit)]:
            self._texts.append(_Text(line, column.x + unit, y, FAINT, 1))
            y += _PROSE * unit

    def _put_notes_beside(self, left: _Column, right: _Column) -> int:
        """They run on above the items if they then all show. Returns where the items start."""
        canvas, menu, top = self._canvas, self._menu, self._top
        if not menu.items and not menu.notes:
            left = _Column(0, canvas.width)
        notes, room = self._notes(left), (canvas.height - top + canvas.unit) // (_NOTE * canvas.unit)
        if len(notes) + len(menu.items) >= 2 * room or left.width == canvas.width:
            room = len(notes)
        self._put_notes(left, top - canvas.unit, canvas.height, notes[:room])
        return max(top, self._put_notes(right, top - canvas.unit, canvas.height, notes[room:]) - 2 * canvas.unit)

    def _put_notes(self, column: _Column, y: int, bottom: int, notes: Sequence[tuple[str, str]]) -> int:
        """Returns the y for what follows."""
        unit = self._canvas.unit
        room, first = max(1, (bottom - y) // (_NOTE * unit)), 0
        if len(notes) > room:
            self._scrolls = True
            extra = len(notes) - room
            first = max(0, min(self._beat % (extra + 2 * _SCROLL_REST) - _SCROLL_REST + 1, extra))
            column = self._put_scroll_bar(column, y + unit, (room * _NOTE - 1) * unit, first, room, len(notes))
        for left, right in notes[first : first + room]:
            centred = self._menu.has_logo and not right
            self._put_line(column, y, left, None if centred else right, ALARM if centred else FAINT if right else PLAIN)
            y += _NOTE * unit
        return y + 3 * unit if notes else y

    def _put_items(self, column: _Column, y: int, bottom: int) -> None:
        menu, unit = self._menu, self._canvas.unit
        count, room = len(menu.items), max(1, (bottom - y + unit) // (_ITEM * unit))
        first = max(0, min(menu.cursor - room // 2, count - room))
        if count > room:
            column = self._put_scroll_bar(column, y, (room * _ITEM - 1) * unit, first, room, count)
        for index in range(first, min(count, first + room)):
            item, chosen = menu.items[index], index == menu.cursor
            if chosen:
                self._boxes.append(_Box(column.x, y, column.width, 7 * unit, ACCENT))
            self._put_line(column, y, item.label, item.value or None, ON_ACCENT if chosen else PLAIN)
            y += _ITEM * unit

    def _put_scroll_bar(self, column: _Column, y: int, height: int, first: int, room: int, count: int) -> _Column:
        """Returns what is left of the column."""
        unit, length = self._canvas.unit, max(2, height * room // count)
        y += (height - length) * first // (count - room)
        self._boxes.append(_Box(column.x + column.width - unit, y, unit, length, FAINT))
        return _Column(column.x, column.width - 2 * unit)

    def _put_line(self, column: _Column, y: int, left: str, right: str | None, ink: int) -> None:
        """With None for `right`, `left` is centred. It is cut short if the two don't fit."""
        canvas, unit = self._canvas, self._canvas.unit
        left, end = left.upper(), column.x + column.width - unit
        if right:
            right = right.upper()
            end -= canvas.text_width(right)
            self._texts.append(_Text(right, end, y + unit, PLAIN if ink == FAINT else ink, 1))
            end -= 1
        width = canvas.text_width(left)
        while left and width > end - column.x:
            left = left[:-1]
            width = canvas.text_width(left)
        x = (column.width - width) // 2 if right is None else min(unit, end - column.x - width)
        self._texts.append(_Text(left, column.x + x, y + unit, ink, 1))

    def _put_initials(self, column: _Column, y: int) -> None:
        canvas, unit = self._canvas, self._canvas.unit
        x = column.x + (column.width - 57 * unit) // 2
        for index, letter in enumerate(self._menu.letters):
            self._texts.append(_Text(letter, x + (19 * unit - 3 * canvas.text_width(letter)) // 2, y, PLAIN, 3))
            if index == self._menu.cursor:
                self._boxes.append(_Box(x + 2 * unit, y + 18 * unit, 15 * unit, 2 * unit, ACCENT))
            x += 19 * unit

    def _put_battery(self, right: int, bars: int) -> None:
        unit, ink = self._canvas.unit, FAINT if bars else ALARM
        charge = min(1 + 2 * bars, 6)
        for x, y, width, height in ((0, 0, 7, 1), (0, 3, 7, 1), (0, 1, charge, 2), (6, 1, 2, 2)):
            self._boxes.append(_Box(right + (x - 8) * unit, y * unit, width * unit, height * unit, ink))
