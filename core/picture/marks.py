"""The texts and boxes that make up a menu's picture. Drawing one such set over another touches only what differs."""

from __future__ import annotations

from collections import namedtuple

from core.picture.surface import ACCENT, ALARM, BATTERY_BOXES, FAINT, GONE, PLAIN, WALL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.picture.surface import Surface

Text = namedtuple("Text", "text x y ink scale")
Box = namedtuple("Box", "x y width height ink")
Column = namedtuple("Column", "x width")

PROSE = 6  # the pitch of running text, in units


class Marks:
    """A display list: the texts and boxes of one picture of a menu."""

    def __init__(self, canvas: Surface) -> None:
        self._canvas = canvas
        self.texts: list[Text] = []
        self.boxes: list[Box] = []

    def draw_over(self, old: Marks) -> None:
        """Replace the old marks with these. In colour, text lies on top of its box, so it is erased first and drawn
        last.
        """
        canvas = self._canvas
        for text in old.texts:
            if text not in self.texts:
                canvas.text(text.text, text.x, text.y, text.ink + GONE, text.scale)
        for boxes, others, gone in ((old.boxes, self.boxes, GONE), (self.boxes, old.boxes, 0)):
            for box in boxes:
                if box not in others:
                    canvas.box(box.x, box.y, box.width, box.height, box.ink + gone)
        for text in self.texts:
            if text not in old.texts:
                canvas.text(text.text, text.x, text.y, text.ink, text.scale)

    def put_rule(self, x: int, y: int, width: int, height: int) -> None:
        self.boxes.append(Box(x, y, width, height, WALL))

    def put_line(self, column: Column, y: int, left: str, right: str | None, ink: int) -> None:
        """Add a line of text. If `right` is None, `left` is centred. It is cut short if the two don't fit."""
        canvas, unit = self._canvas, self._canvas.unit
        left, end = left.upper(), column.x + column.width - unit
        if right:
            right = right.upper()
            end -= canvas.text_width(right)
            self.texts.append(Text(right, end, y + unit, PLAIN if ink == FAINT else ink, 1))
            end -= 1
        width = canvas.text_width(left)
        while left and width > end - column.x:
            left = left[:-1]
            width = canvas.text_width(left)
        x = (column.width - width) // 2 if right is None else min(unit, end - column.x - width)
        self.texts.append(Text(left, column.x + x, y + unit, ink, 1))

    def put_prose(self, column: Column, y: int, lines: list[str]) -> None:
        unit = self._canvas.unit
        for line in lines[: (self._canvas.height - y + unit) // (PROSE * unit)]:
            self.texts.append(Text(line, column.x + unit, y, FAINT, 1))
            y += PROSE * unit

    def put_scroll_bar(self, column: Column, y: int, height: int, first: int, room: int, count: int) -> Column:
        """Add a scroll bar, and return what is left of the column."""
        unit, length = self._canvas.unit, max(2, height * room // count)
        y += (height - length) * first // (count - room)
        self.boxes.append(Box(column.x + column.width - unit, y, unit, length, FAINT))
        return Column(column.x, column.width - 2 * unit)

    def put_initials(self, column: Column, y: int, letters: str, cursor: int) -> None:
        canvas, unit = self._canvas, self._canvas.unit
        x = column.x + (column.width - 57 * unit) // 2
        for index, letter in enumerate(letters):
            self.texts.append(Text(letter, x + (19 * unit - 3 * canvas.text_width(letter)) // 2, y, PLAIN, 3))
            if index == cursor:
                self.boxes.append(Box(x + 2 * unit, y + 18 * unit, 15 * unit, 2 * unit, ACCENT))
            x += 19 * unit

    def put_battery(self, right: int, bars: int) -> None:
        unit, ink = self._canvas.unit, FAINT if bars else ALARM
        charge = min(1 + 2 * bars, 6)
        for x, y, width, height in BATTERY_BOXES:
            self.boxes.append(Box(right + (x - 8) * unit, y * unit, (width or charge) * unit, height * unit, ink))
