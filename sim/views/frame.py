"""One picture of the terminal, and the least to write to get there from the last."""

from __future__ import annotations

from collections.abc import Callable
from copy import copy

from sim.views.style import Style

Cell = tuple[str, int | None, int | None, bool]  # letter, ink, paper, reversed
_BLANK: Cell = (" ", None, None, False)


class Frame:
    def __init__(self, width: int, height: int, style: Style) -> None:
        self.width, self.height, self.style = width, height, style
        self._cells: dict[tuple[int, int], Cell] = {}  # by row, then column
        self._targets: list[tuple[range, int, Callable[[], None]]] = []
        self.draw_clock: Callable[[Frame], None] | None = None  # draws over all that time alone changes

    def later(self) -> Frame:
        """A copy with the clock brought up to date, for a fifth of the work of a new frame."""
        frame = copy(self)
        frame._cells = self._cells.copy()
        if self.draw_clock:
            self.draw_clock(frame)
        return frame

    def put(
        self, x: int, y: int, text: str, ink: int | None = None, paper: int | None = None, reverse: bool = False
    ) -> None:
        """What lies outside is left off."""
        if 0 <= y < self.height:
            for column, letter in enumerate(self.style.spell(text), x):
                if 0 <= column < self.width:
                    self._cells[y, column] = (letter, ink, paper, reverse)

    def centre(self, y: int, text: str, ink: int | None = None) -> None:
        self.put(max(0, (self.width - len(text)) // 2), y, text, ink)

    def on_click(self, x: int, y: int, width: int, action: Callable[[], None]) -> None:
        self._targets.append((range(x, x + width), y, action))

    def click(self, x: int, y: int) -> None:
        for columns, row, action in reversed(self._targets):
            if y == row and x in columns:
                action()
                return

    def text(self) -> str:
        rows = ("".join(self._cells.get((y, x), _BLANK)[0] for x in range(self.width)) for y in range(self.height))
        return "\n".join(row.rstrip() for row in rows)

    def changes_since(self, last: Frame | None) -> str:
        """With no last frame, the terminal is taken to be blank."""
        before = last._cells if last else {}
        places = {place for place, _ in self._cells.items() ^ before.items()}
        parts = []
        cursor = look = None
        for y, x in sorted(places):
            cell = self._cells.get((y, x), _BLANK)
            if cell == before.get((y, x), _BLANK):
                continue
            if cursor != (y, x):
                parts.append(f"\x1b[{y + 1};{x + 1}H")
            if look != cell[1:]:
                look = cell[1:]
                parts.append(self.style.code(*look))
            parts.append(cell[0])
            cursor = (y, x + 1)
        return "".join(parts)
