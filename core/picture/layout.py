"""Where everything of a game goes, with the largest cells that leave room for the rest.

This and the arrangements are needed only while a view is built: a view keeps some figures, not the layout.
"""

from __future__ import annotations

from collections import namedtuple

from core.gauges import FAULTS, GRADE, LEVEL, LINES, PIECES, SCORE, TIME
from core.words import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.game import Game
    from core.picture.surface import Surface

Point = namedtuple("Point", "x y")
Label = namedtuple("Label", "text x y")
Span = namedtuple("Span", "x y width")
Place = namedtuple("Place", "cell left floor rows")  # where a well goes
Sign = namedtuple("Sign", "x y scale")

_DIGITS = {SCORE: 8, LINES: 4, PIECES: 4, TIME: 4, FAULTS: 2, LEVEL: 2, GRADE: 2}


def lay_out(canvas: Surface, game: Game) -> Layout:
    layout = Layout(game, canvas.unit)
    if canvas.upright:
        from core.picture.upright import arrange_upright

        arrange_upright(layout, canvas)
    elif canvas.is_squarish:
        from core.picture.square import arrange_square

        arrange_square(layout, canvas)
    else:
        from core.picture.sideways import arrange_sideways

        arrange_sideways(layout, canvas)
    return layout


def digits_for(gauge: str) -> int:
    return _DIGITS.get(gauge, 3)


class Layout:
    """Where each part of a game goes, with the steps that all the arrangements share."""

    def __init__(self, game: Game, unit: int = 1) -> None:
        self.unit = unit
        self.rules = rules = game.rules
        self.gauges = game.mode.gauges + rules.extra_gauges
        self._words = [rules.level_name if gauge == LEVEL else gauge for gauge in self.gauges]
        self.names = [say(word).upper() for word in self._words]
        self.columns, self.rows = game.well.width, rules.height + rules.shown_headroom
        self.has_rival = bool(game.mode.rival)
        self.labels: list[Label] = []
        self.leaders: list[Span] = []  # thin lines that run up to a label
        self.digits: list[list[Point]] = []  # for each gauge, from the units up
        self.digit_scale = 1
        self.colon: Point | None = None
        self.zero_padded = False
        self.slots: list[Point] = []  # left and floor of the hold, if there is one, and of each preview
        self.slot_cell = 3
        self.message = Span(0, 0, 0)
        self.rival = Place(0, 0, 0, 0)
        self.meter = 0  # the x of the garbage that is on its way

    def short_name(self, index: int) -> str:
        """A gauge's short label. A clock needs none, since its colon says what it is."""
        word = self._words[index]
        short = say(word + ".short")
        return "" if word == TIME else short if len(short) <= 3 else self.names[index]

    def swap_first_gauges(self) -> None:
        self.gauges = (self.gauges[1], self.gauges[0]) + self.gauges[2:]
        for words in (self._words, self.names):
            words.insert(0, words.pop(1))

    def put_well(self, cell: int, left: int, floor: int) -> None:
        self.cell, self.left, self.floor = cell, left, floor
        self.top = floor - self.rows * cell
        self.right = left + self.columns * cell - 1  # the gap after the last column

    def put_slots(self, label: str, count: int, x: int, y: int) -> int:
        """A column of pieces from y down. Returns the y below it."""
        if not count:
            return y
        tallest = 4 if self.rules.previews == 1 else max([shape.height for shape in self.rules.first_shapes])
        pitch = self.slot_cell * tallest + 3 * self.unit
        self.labels.append(Label(label, x, y))
        y += 5 * self.unit
        self.slots += [Point(x, y + pitch * (slot + 1)) for slot in range(count)]
        return y + pitch * count + 5 * self.unit

    def put_number(self, gauge: str, right: int, y: int, count: int = 0) -> None:
        width = 3 * self.unit * self.digit_scale
        gap = (self.unit * self.digit_scale + 1) * (gauge == TIME)  # for the colon
        xs = [right - width - (width + 1) * place - gap * (place > 1) for place in range(count or digits_for(gauge))]
        self.digits.append([Point(x, y) for x in xs])
        if gap:
            self.colon = Point(xs[1] - gap, y)

    def place(self) -> Place:
        return Place(self.cell, self.left, self.floor, self.rows)

    def countdown(self) -> Sign:
        scale = max(1, min(4, (self.right - self.left) // (8 * self.unit)))
        return Sign((self.left + self.right - 3 * self.unit * scale) // 2, (2 * self.top + self.floor) // 3 - 5, scale)
