"""Where everything of a game goes on the OLED, with the largest cells that leave room for the rest."""

from __future__ import annotations

from core.picture.font import LINES_SIGN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.game import Game
    from core.picture.canvas import Canvas

    Point = tuple[int, int]

_PANEL, _HEADER, _STRIP = 14, 22, 8  # the pixels that each needs
_DIGITS = {"SCORE": 8, "LINES": 4, "TIME": 4, "LEFT": 2}
_SHORT = {"LEVEL": "LV", "TIME": ""}
_THREE_LETTERS = {"SCORE": "PTS", "LEVEL": "LVL", "SPEED": "SPD", "LINES": "LNS"}


class Layout:
    def __init__(self, canvas: Canvas, game: Game) -> None:
        self._canvas = canvas
        rules = self._rules = game.rules
        self._gauges = game.mode.gauges
        self._names = [rules.level_name if gauge == "LEVEL" else gauge for gauge in self._gauges]
        self.rows = rules.height + rules.shown_headroom
        self.labels: list[tuple[str, int, int]] = []
        self.digits: list[list[Point]] = []  # for each gauge, from the units up
        self.zero_padded = False
        self.slots: list[Point] = []  # left and floor of the hold, if there is one, and of each preview
        self.slot_cell = 3
        self.message: tuple[int, int, int] | None = None  # x, y and width
        self.rival = (0, 0)
        self.floor = canvas.height
        if canvas.upright:
            self._upright()
        else:
            self._sideways()
        self.top = self.floor - self.rows * self.cell
        self.right = self.left + rules.width * self.cell - 1  # the gap after the last column

    def _upright(self) -> None:
        rules = self._rules
        needs_both = rules.hold or rules.previews > 1
        self.left = 1
        for cell in range(min(8, 64 // rules.width), 0, -1):
            self.cell = cell
            beside, above = 64 - rules.width * cell, 128 - self.rows * cell
            if beside >= _PANEL and above >= _HEADER:
                self._header()
                self._slots(52, 24, "HLD", "NXT")
                self.rival = (54, 127)
                return
            if beside >= _PANEL and above >= 0 and not needs_both:
                self._panel(self._slots(52, 3, "", "NXT"))
                return
            if above >= _STRIP and not needs_both:
                self.left = (beside + 1) // 2
                self._strip()
                return
        raise ValueError("the well is too large for the display")

    def _header(self) -> None:
        for index, gauge in enumerate(self._gauges):
            label = _SHORT.get(self._names[index], self._names[index]) if index else self._names[index]
            label_width = self._canvas.text_width(label) + 3 if label else 0
            width = label_width + 4 * _DIGITS.get(gauge, 3) - 1 + (2 if gauge == "TIME" else 0)
            x, y = 64 - width if index == 2 else 0, 8 if index else 1
            self.labels.append((label, x, y))
            self._number(gauge, x + width if index == 1 else 64, y, _DIGITS.get(gauge, 3))
        self.message = (0, 16, 64)

    def _panel(self, y: int) -> None:
        for index, name in enumerate(self._names):
            self.labels.append((_THREE_LETTERS.get(name, name[:3]), 52, y + 6))
            groups = 1 if index else 3
            y += 7 + 6 * groups
            self.digits.append([(60 - 4 * (place % 3), y - 6 * (place // 3)) for place in range(3 * groups)])
            y += 6

    def _strip(self) -> None:
        self.zero_padded = True
        self.labels += [(self._names[1][0], 26, 1), (LINES_SIGN, 39, 1)]
        for gauge, right, count in zip(self._gauges, (23, 37, 54), (6, 2, 3)):
            self._number(gauge, right, 1, count)
        self.slot_cell = 2
        self.slots = [(56, 8)] * self._rules.previews

    def _sideways(self) -> None:
        rules = self._rules
        self.cell = max(1, min(8, 63 // self.rows, 34 // rules.width))
        self.left = 57 - rules.width * self.cell // 2
        self.floor = (64 + self.rows * self.cell) // 2
        y = 4
        if rules.hold:
            self.labels.append(("HOLD", 0, 2))
            self.slots.append((22, 8))
            y = 16
        for gauge, name in zip(self._gauges, self._names):
            self.labels.append((name, 0, y))
            self._number(gauge, 35, y + 7, _DIGITS.get(gauge, 3))
            y += 17
        self._slots(79, 1, "", "NEXT")
        self.rival = (110, 40)
        self.message = (76, 58, 52)

    def _slots(self, x: int, y: int, hold_label: str, next_label: str) -> int:
        """A column of pieces from y down. Returns the y below it."""
        rules = self._rules
        pitch = 3 * (4 if rules.previews == 1 else max([shape.height for shape in rules.first_shapes])) + 3
        for label, count in ((hold_label, int(rules.hold)), (next_label, rules.previews)):
            if label and count:
                self.labels.append((label, x, y))
                self.slots += [(x, y + 5 + pitch * (slot + 1)) for slot in range(count)]
                y += 10 + pitch * count
        return y

    def _number(self, gauge: str, right: int, y: int, count: int) -> None:
        gap = 2 if gauge == "TIME" else 0  # for the colon
        self.digits.append([(right - 3 - 4 * place - (gap if place > 1 else 0), y) for place in range(count)])
        if gap:
            self.labels.append((":", right - 9, y))
