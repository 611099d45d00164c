"""One picture of the terminal, and the least to write to get there from the last."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from copy import copy
from functools import lru_cache
from typing import NamedTuple

from sim.views.language import ENGLISH, Language
from sim.views.style import PLAIN, Style
from sim.views.text import letter_width, text_width
from sim.views.theme import PAGE, TEXT


class Cell(NamedTuple):
    letter: str  # none in the second column of a wide one
    ink: int | None
    paper: int | None
    reverse: bool = False
    weight: str = PLAIN


class _Target(NamedTuple):
    columns: range
    row: int
    action: Callable[[], None]


_BLANK = Cell(" ", TEXT, PAGE)


class Frame:
    """Rows are lists of cells that views make once and keep, so drawing and comparing are mostly list operations."""

    def __init__(self, width: int, height: int, style: Style, language: Language = ENGLISH) -> None:
        self.width, self.height, self.style, self.language = width, height, style, language
        self._rows = [[_BLANK] * width for _ in range(height)]
        self._targets: list[_Target] = []
        self.draw_clock: Callable[[Frame], object] | None = None  # draws over all that time alone changes

    def later(self) -> Frame:
        """A copy with the clock brought up to date, for a fraction of the work of a new frame."""
        frame = copy(self)
        frame._rows = [row.copy() for row in self._rows]
        if self.draw_clock:
            self.draw_clock(frame)
        return frame

    def paste(self, x: int, y: int, cells: Sequence[Cell]) -> None:
        """What lies outside is left off."""
        start, end = max(0, x), min(self.width, x + len(cells))
        if 0 <= y < self.height and start < end:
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
        """With no paper, on that which is there."""
        look = Cell("", TEXT if ink is None else ink, self.paper_at(x, y) if paper is None else paper, reverse, weight)
        self.paste(x, y, _cells(self.style.spell(text), look))

    def paper_at(self, x: int, y: int) -> int:
        paper = self._rows[y][x].paper if 0 <= x < self.width and 0 <= y < self.height else None
        return PAGE if paper is None else paper

    def centre(self, y: int, text: str, ink: int | None = None) -> None:
        self.put(max(0, (self.width - text_width(text)) // 2), y, text, ink)

    def on_click(self, x: int, y: int, width: int, action: Callable[[], None]) -> None:
        self._targets.append(_Target(range(x, x + width), y, action))

    def click(self, x: int, y: int) -> None:
        for target in reversed(self._targets):
            if y == target.row and x in target.columns:
                target.action()
                return

    def text(self) -> str:
        return "\n".join("".join(cell.letter for cell in row).rstrip() for row in self._rows)

    def changes_since(self, last: Frame | None) -> str:
        """With no last frame, the terminal is taken to be blank, in its own colours."""
        unknown = [Cell(" ", None, None) if self.style.colours else _BLANK] * self.width
        parts = []
        look = None
        for y, row in enumerate(self._rows):
            before = last._rows[y] if last else unknown
            cursor = -1
            for x in () if row == before else range(self.width):
                cell = row[x]
                if cell != before[x] and cell.letter:
                    if cursor != x:
                        parts.append(f"\x1b[{y + 1};{x + 1}H")
                    code = _code(self.style.colours, cell)
                    if code != look:
                        parts.append(look := code)
                    parts.append(cell.letter)
                    cursor = x + 1 + (x + 1 < self.width and not row[x + 1].letter)
        return "".join(parts)


@lru_cache(4096)
def _code(colours: int, cell: Cell) -> str:
    return Style(colours, True).code(cell.ink, cell.paper, cell.reverse, cell.weight)


@lru_cache(1024)
def _cells(text: str, look: Cell) -> tuple[Cell, ...]:
    """Control characters and combining marks have no column, and are left out."""
    columns = (shown for letter in text for shown in (letter, "")[: letter_width(letter)])
    return tuple(Cell(letter, look.ink, look.paper, look.reverse, look.weight) for letter in columns)
