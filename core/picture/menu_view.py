"""A menu on the OLED. Sideways, its notes are on the left and its items on the right."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.app.screen import Menu
    from core.picture.canvas import Canvas

    Line = tuple[str, str, int]  # left text, right text, style

_COLUMN = 64
_LINE = 7
_PLAIN, _CENTRED, _SELECTED = 0, 1, 2


class MenuView:
    def __init__(self, canvas: Canvas, menu: Menu, battery: int | None) -> None:
        self._canvas, self._menu = canvas, menu
        self._version = -1
        self._shown: dict[tuple[int, int], Line] = {}
        if not menu.has_logo:
            canvas.invert(0, 7, canvas.width, 1)
        if battery is not None:
            x, y = canvas.width - 8, canvas.height - 4 if canvas.upright else 0
            canvas.invert(x, y, 7, 4)
            canvas.invert(x + 7, y + 1, 1, 2)
            if battery < 3:
                canvas.invert(x + 1 + battery * 2, y + 1, 5 - battery * 2, 2)

    def update(self) -> bool:
        """Redraw the lines that differ. True if there was anything to look at."""
        menu = self._menu
        if self._version == menu.version:
            return False
        self._version = menu.version
        wanted, shown = self._lines(), self._shown
        for place in shown:
            if shown[place] != wanted.get(place):
                self._invert_line(place, shown[place])
        for place in wanted:
            if wanted[place] != shown.get(place):
                self._invert_line(place, wanted[place])
        self._shown = wanted
        if menu.letters:
            from core.picture.lettering import draw_initials

            draw_initials(self._canvas, menu.letters, menu.cursor)
        return True

    def _lines(self) -> dict[tuple[int, int], Line]:
        canvas, menu = self._canvas, self._menu
        middle = (canvas.width - _COLUMN) // 2
        lines = {} if menu.has_logo else {(middle, 0): (menu.title, "", _CENTRED)}
        x, y = 0, 8
        if menu.has_logo:
            x, y = (0, 66) if canvas.upright else (_COLUMN, 10)
        elif canvas.upright:
            y = 11
        for left, right in menu.notes:
            if y + _LINE > canvas.height:
                x, y = x + _COLUMN, 8
            if x < canvas.width:
                lines[x, y] = (left, right, _PLAIN if right or not menu.has_logo else _CENTRED)
            y += _LINE if not canvas.upright or len(menu.notes) > 10 else _LINE + 1
        if not menu.has_logo:
            x, y = (0, y + 4) if canvas.upright else (_COLUMN if menu.notes else middle, 9)
        room = (canvas.height - y + 1) // (_LINE + 1)
        first = max(0, min(menu.cursor - room // 2, len(menu.items) - room))
        for index in range(first, min(len(menu.items), first + room)):
            item = menu.items[index]
            lines[x, y] = (item.label, item.value, (not item.value) | (_SELECTED if index == menu.cursor else 0))
            y += _LINE + 1
        return lines

    def _invert_line(self, place: tuple[int, int], line: Line) -> None:
        canvas = self._canvas
        (x, y), (left, right, style) = place, line
        canvas.text(left, x + ((_COLUMN - canvas.text_width(left)) // 2 if style & _CENTRED else 1), y + 1)
        margin = 1 if x or canvas.upright else 4  # between the notes and the items
        canvas.text(right, x + _COLUMN - margin - canvas.text_width(right), y + 1)
        if style & _SELECTED:
            canvas.invert(x, y, _COLUMN, _LINE)
