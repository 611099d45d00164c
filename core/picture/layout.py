"""Where everything of a game goes on the OLED, with the largest cells that leave room for the rest."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.game import Game
    from core.picture.canvas import Canvas

_PANEL, _HEADER, _STRIP = 14, 22, 8  # the pixels that each needs
_DIGITS = {"SCORE": 8, "LINES": 4, "TIME": 4, "LEFT": 2, "FAULTS": 2, "LEVEL": 2}
_SHORT = {"LEVEL": "LV", "TIME": ""}


def lay_out(canvas: Canvas, game: Game) -> Layout:
    """Upright there is a header and a side panel if both fit. The other arrangements load only if needed."""
    rules = game.rules
    layout = Layout(game)
    if not canvas.upright:
        from core.picture.other_layouts import sideways

        return sideways(layout)
    needs_both = rules.hold or rules.previews > 1
    for cell in range(min(8, 64 // rules.width), 0, -1):
        beside, above = 64 - rules.width * cell, 128 - layout.rows * cell
        if beside >= _PANEL and above >= _HEADER:
            return _header_and_panel(layout, cell, canvas)
        if not needs_both and (above >= _STRIP or (beside >= _PANEL and above >= 0)):
            from core.picture.other_layouts import panel, strip

            return (strip if above >= _STRIP else panel)(layout, cell)
    raise ValueError("the well is too large for the display")


class Layout:
    def __init__(self, game: Game) -> None:
        self.rules = rules = game.rules
        self.gauges = game.mode.gauges
        self.names = [rules.level_name if gauge == "LEVEL" else gauge for gauge in self.gauges]
        self.rows = rules.height + rules.shown_headroom
        self.labels: list[tuple[str, int, int]] = []
        self.digits: list[list[tuple[int, int]]] = []  # for each gauge, from the units up
        self.zero_padded = False
        self.slots: list[tuple[int, int]] = []  # left and floor of the hold, if there is one, and of each preview
        self.slot_cell = 3
        self.message: tuple[int, int, int] | None = None  # x, y and width

    def put_well(self, cell: int, left: int, floor: int) -> None:
        self.cell, self.left, self.floor = cell, left, floor
        self.top = floor - self.rows * cell
        self.right = left + self.rules.width * cell - 1  # the gap after the last column

    def put_slots(self, label: str, count: int, x: int, y: int) -> int:
        """A column of pieces from y down. Returns the y below it."""
        if not count:
            return y
        tallest = 4 if self.rules.previews == 1 else max([shape.height for shape in self.rules.first_shapes])
        pitch = 3 * tallest + 3
        self.labels.append((label, x, y))
        self.slots += [(x, y + 5 + pitch * (slot + 1)) for slot in range(count)]
        return y + 10 + pitch * count

    def put_number(self, gauge: str, right: int, y: int, count: int = 0) -> None:
        gap = 2 if gauge == "TIME" else 0  # for the colon
        places = range(count or _DIGITS.get(gauge, 3))
        self.digits.append([(right - 3 - 4 * place - (gap if place > 1 else 0), y) for place in places])
        if gap:
            self.labels.append((":", right - 9, y))


def _header_and_panel(layout: Layout, cell: int, canvas: Canvas) -> Layout:
    layout.put_well(cell, 1, 128)
    for index, gauge in enumerate(layout.gauges):
        name = layout.names[index]
        label = _SHORT.get(name, name) if index else name
        if label == "LINES" and layout.gauges[1] not in _SHORT:
            label = "LNS"
        width = canvas.text_width(label) + 4 * _DIGITS.get(gauge, 3) + 2
        y = 8 if index else 1
        layout.labels.append((label, 64 - width if index == 2 else 0, y))
        layout.put_number(gauge, width if index == 1 else 64, y)
    layout.message = (0, 16, 64)
    layout.put_slots("NXT", layout.rules.previews, 52, layout.put_slots("HLD", layout.rules.hold, 52, 24))
    return layout
