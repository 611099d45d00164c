"""One picture of the terminal, and the output that changes the previous picture into it."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from copy import copy
from functools import lru_cache
from itertools import compress
from operator import is_not
from typing import Any, NamedTuple

from sim.views.language import ENGLISH, Language
from sim.views.style import PLAIN, Style
from sim.views.text import letter_width, text_width
from sim.views.theme import PAGE, TEXT


class Cell(NamedTuple):
    """One character of the terminal. `ink` is its foreground colour, and `paper` its background."""

    letter: str  # empty in the second column of a wide character
    ink: int | None
    paper: int | None
    reverse: bool = False
    weight: str = PLAIN


class _Target(NamedTuple):
    """Part of a row that takes mouse clicks."""

    columns: range
    row: int
    action: Callable[[], None]


shared_cell = lru_cache(8192)(Cell)  # equal cells are then mostly one object, which is quicker to compare
_BLANK = Cell(" ", TEXT, PAGE)
_NO_IMAGE = "\x1b_Ga=d,d=A,q=2\x1b\\"


class Frame:
    """A grid of cells to draw on, with the areas that take clicks."""

    def __init__(self, width: int, height: int, style: Style, language: Language = ENGLISH) -> None:
        self.width, self.height, self.style, self.language = width, height, style, language
        self.clear()
        self.image = ""  # the escape codes of an image to lay over the cells
        self.well: tuple[Any, Any] | None = None  # the box and the grid of the player's well
        self.draw_clock: Callable[[Frame], object] | None = None  # redraws the parts that change with time alone

    def clear(self) -> None:
        self._rows = [[_BLANK] * self.width] * self.height
        self._own_rows: set[int] = set()
        self._targets: list[_Target] = []
        self._parts: dict[Hashable, Any] = {}

    def follow(self) -> Frame:
        """A new frame that starts as this one. The two share each row until it is drawn on."""
        frame = copy(self)
        frame._rows, frame._parts, frame._targets = self._rows.copy(), self._parts.copy(), self._targets.copy()
        frame._own_rows, self._own_rows = set(), set()
        return frame

    def swap(self, part: Hashable, content: object) -> Any:
        """Note what a part of the picture shows now, and return what it showed: None if it hasn't been drawn."""
        before, self._parts[part] = self._parts.get(part), content
        return before

    def needs(self, part: Hashable, *content: object) -> bool:
        """Whether a part has to be drawn again to show that content, which is noted as drawn."""
        return bool(self.swap(part, content) != content)

    def later(self) -> Frame:
        """A copy with the clock brought up to date, for a fraction of the work of a new frame."""
        frame = self.follow()
        if self.draw_clock:
            self.draw_clock(frame)
        return frame

    def paste(self, x: int, y: int, cells: Sequence[Cell]) -> None:
        """Write cells into a row. Any that lie outside the frame are left off."""
        start, end = max(0, x), min(self.width, x + len(cells))
        if 0 <= y < self.height and start < end:
            if y not in self._own_rows:
                self._own_rows.add(y)
                self._rows[y] = self._rows[y].copy()
            row = self._rows[y]
            if not row[start].letter:
                row[start - 1] = row[start - 1]._replace(letter=" ")
            row[start:end] = cells[start - x : end - x]
            # Half of a wide letter can't be shown.
            for column in (start, end):
                if column < self.width and not row[column].letter:
                    row[column] = row[column]._replace(letter=" ")
            if end - x < len(cells) and not cells[end - x].letter:
                row[end - 1] = row[end - 1]._replace(letter=" ")

    def put(
        self,
        x: int,
        y: int,
        text: str,
        ink: int | None = None,
        paper: int | None = None,
        reverse: bool = False,
        weight: str = PLAIN,
    ) -> None:
        """Write text. With no `paper`, it keeps the background that is there."""
        paper = self.paper_at(x, y) if paper is None else paper
        self.paste(x, y, _cells(self.style.spell(text), TEXT if ink is None else ink, paper, reverse, weight))

    def paper_at(self, x: int, y: int) -> int:
        paper = self._rows[y][x].paper if 0 <= x < self.width and 0 <= y < self.height else None
        return PAGE if paper is None else paper

    def centre(self, y: int, text: str, ink: int | None = None) -> None:
        self.put(max(0, (self.width - text_width(text)) // 2), y, text, ink)

    def on_click(self, x: int, y: int, width: int, action: Callable[[], None]) -> None:
        self._targets.append(_Target(range(x, x + width), y, action))

    def forget_clicks(self, y: int) -> None:
        self._targets = [target for target in self._targets if target.row != y]

    def click(self, x: int, y: int) -> None:
        for target in reversed(self._targets):
            if y == target.row and x in target.columns:
                target.action()
                return

    def cell_at(self, x: int, y: int) -> tuple[int, int] | None:
        """The cell of the player's well that a character shows."""
        box, grid = self.well or (None, None)
        if not (box and grid and box.x <= x < box.right and box.y <= y < box.bottom):
            return None
        line = box.bottom - 1 - y
        return (x - box.x) // grid.size, (3 * line + 1) // 2 if grid.is_squat else 2 * line // grid.size

    def text(self) -> str:
        return "\n".join("".join(cell.letter for cell in row).rstrip() for row in self._rows)

    def changes_since(self, last: Frame | None) -> str:
        """The output that turns `last` into this frame. With None, the terminal is taken to be blank."""
        unknown = [Cell(" ", None, None) if self.style.colours else _BLANK] * self.width
        parts = []
        look, written = None, _BLANK._replace(letter="")
        for y, row in enumerate(self._rows):
            before = last._rows[y] if last else unknown
            cursor = -1
            for x in () if row is before else compress(range(self.width), map(is_not, row, before)):
                cell = row[x]
                if cell is written and cursor == x and cell.letter == " ":  # most of a large cell
                    parts.append(" ")
                    cursor += 1
                elif cell != before[x] and cell.letter:
                    if cursor != x:
                        parts.append(f"\x1b[{y + 1};{x + 1}H")
                    code = _code(self.style.colours, cell)
                    if code != look:
                        parts.append(look := code)
                    parts.append((written := cell).letter)
                    cursor = x + 1 + (x + 1 < self.width and not row[x + 1].letter)
        if self.image != (last.image if last else ""):
            parts.append(self.image or _NO_IMAGE)
        return "".join(parts)


@lru_cache(4096)
def _code(colours: int, cell: Cell) -> str:
    return Style(colours, True).code(cell.ink, cell.paper, cell.reverse, cell.weight)


@lru_cache(1024)
def _cells(text: str, ink: int, paper: int, reverse: bool, weight: str) -> tuple[Cell, ...]:
    """The cells of a text. Control characters and combining marks take no column, and are left out."""
    columns = (shown for letter in text for shown in (letter, "")[: letter_width(letter)])
    return tuple(shared_cell(letter, ink, paper, reverse, weight) for letter in columns)
