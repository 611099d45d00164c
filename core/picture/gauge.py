"""A number on the OLED that redraws only the digits that change, and builds no string."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.picture.canvas import Canvas

_BLANK = 10


class Gauge:
    def __init__(self, canvas: Canvas, name: str, places: list[tuple[int, int]], zero_padded: bool) -> None:
        self.name = name
        self._canvas, self._places = canvas, places
        self._glyphs = [canvas.glyphs[digit] for digit in "0123456789 "]
        self._shown = [_BLANK] * len(places)
        self._is_clock = name == "TIME"
        self._least_digits = len(places) if zero_padded else 3 if self._is_clock else 1
        self._most = 9959 if self._is_clock else 10 ** len(places) - 1
        self._value = -1

    def show(self, value: int) -> bool:
        """True if anything changed."""
        if self._is_clock:
            value = value // 3600 * 100 + value // 60 % 60
        if value == self._value:
            return False
        self._value = value
        value = min(value, self._most)
        place = 0
        for x, y in self._places:
            digit = value % 10 if value or place < self._least_digits else _BLANK
            if digit != self._shown[place]:
                self._canvas.stamp(self._glyphs[self._shown[place]], x, y)
                self._canvas.stamp(self._glyphs[digit], x, y)
                self._canvas.touch(x, y, 3, 5)
                self._shown[place] = digit
            value //= 10
            place += 1
        return True
