"""A short menu on the upright OLED, drawn as `MenuView` would draw it but with an eighth of the code.

The pause and its questions use it. A Pico that runs the source takes half a second to compile `MenuView`, and has
no room to keep it.
"""

from __future__ import annotations

from core.picture.surface import ACCENT, BATTERY_BOXES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.app.screen import Menu
    from core.picture.surface import Surface


class PlainMenuView:
    """Shows a title, notes and items that all fit, and have no values or explanations."""

    def __init__(self, canvas: Surface, menu: Menu, battery: int | None) -> None:
        self._canvas, self._menu, self._battery = canvas, menu, battery
        self._notes: object = None
        self._cursor = self._top = 0

    def update(self) -> bool:
        """Redraw the menu if it has changed, and return whether it had."""
        menu = self._menu
        if menu.notes is not self._notes:
            self._notes = menu.notes
            self._draw()
        elif menu.cursor != self._cursor:
            self._invert_item()
        else:
            return False
        self._cursor = menu.cursor
        self._invert_item()
        return True

    def _draw(self) -> None:
        canvas, menu = self._canvas, self._menu
        canvas.clear()
        self._centre(menu.title, 1)
        canvas.box(0, 7, 64, 1, ACCENT)
        for x, y, width, height in BATTERY_BOXES if self._battery is not None else ():
            canvas.box(56 + x, y, width or min(1 + 2 * (self._battery or 0), 6), height, ACCENT)
        y = 12
        for left, right in menu.notes:
            canvas.text(left, 1, y)
            canvas.text(right, 63 - canvas.text_width(right), y)
            y += 7
        self._top = y + 2 if menu.notes else 11
        for index, item in enumerate(menu.items):
            self._centre(item.label, self._top + 1 + 8 * index)

    def _centre(self, text: str, y: int) -> None:
        self._canvas.text(text, (64 - self._canvas.text_width(text)) // 2, y)

    def _invert_item(self) -> None:
        self._canvas.box(0, self._top + 8 * self._cursor, 64, 7, ACCENT)
