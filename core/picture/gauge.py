"""A number that redraws only the digits that change, and builds no string."""

from __future__ import annotations

from core.gauges import TIME
from core.picture.surface import GONE, PLAIN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from core.picture.surface import Surface

_BLANK = 10
_LONGEST_TIME = 9959


class Gauge:
    """One figure on the display, such as the score, with the digits that it shows now."""

    def __init__(
        self, canvas: Surface, name: str, places: Sequence[tuple[int, int]], zero_padded: bool, scale: int = 1
    ) -> None:
        """`places` are the digits' corners, from the units up. Large digits shrink if the number outgrows them."""
        self.name = name
        self._canvas, self._scale = canvas, scale
        self._count = len(places)
        self._xs = [x for x, _ in places] * scale
        self._ys = [y for _, y in places] * scale
        self._shown = bytearray([_BLANK] * len(self._xs))
        self._zero = canvas.letters.find("0")
        self._is_clock = name == TIME
        self._least_digits = len(places) if zero_padded else 3 if self._is_clock else 1
        self._most = _LONGEST_TIME if self._is_clock else 10 ** len(places) - 1
        self._value = -1

    def show(self, value: int) -> bool:
        """Draw the digits that have changed. Returns True if there were any."""
        if self._is_clock:
            value = value // 3600 * 100 + value // 60 % 60
        if value == self._value:
            return False
        self._value = value
        if value > self._most and self._scale > 1 and not self._is_clock:
            self._shrink()
        if value > self._most:
            value = self._most
        shown, least = self._shown, self._least_digits
        for place in range(self._count):
            digit = value % 10 if value or place < least else _BLANK
            if digit != shown[place]:
                self._show_digit(place, digit)
            elif digit == _BLANK:  # and so are all to its left
                break
            value //= 10
        return True

    def _show_digit(self, place: int, digit: int) -> None:
        old = self._shown[place]
        if digit != old:
            self._shown[place] = digit
            canvas, scale = self._canvas, self._scale
            x, y = self._xs[place], self._ys[place]
            if old != _BLANK:
                canvas.letter(self._zero + old, x, y, PLAIN + GONE, scale)
            if digit != _BLANK:
                canvas.letter(self._zero + digit, x, y, PLAIN, scale)
            canvas.touch(x, y, canvas.widths[self._zero] * scale, 5 * canvas.unit * scale)

    def _shrink(self) -> None:
        for place in range(self._count):
            self._show_digit(place, _BLANK)
        width = self._canvas.widths[self._zero]
        right = self._xs[0] + width
        self._count = min(9, self._count * 3 // 2)  # a tenth digit would make a long integer
        for place in range(self._count):
            self._xs[place] = right - place * (width + 1)
        self._scale, self._most = 1, 10**self._count - 1
