"""A mode's results over time: a dot for each game, and a line for the best so far."""

from __future__ import annotations

from itertools import accumulate
from typing import NamedTuple

from core.app.screen import Menu
from sim.views.cards import Box
from sim.views.frame import Frame
from sim.views.oled_view import BRAILLE_DOTS
from sim.views.text import text_width
from sim.views.theme import ACCENT, GOOD, LABEL, WALL, WARNING


class Plot(NamedTuple):
    """The results to plot."""

    values: list[int]  # the oldest first
    marked: int | None  # the index of the value to highlight
    less_is_better: bool
    low: str  # the least and the greatest, as a player reads them
    high: str
    gauge: str = ""  # the id of the word for what the values are


class PlotMenu(Menu):
    """A menu with a plot beside it."""

    plot: Plot | None = None


def draw_plot(frame: Frame, box: Box, plot: Plot) -> None:
    values = plot.values
    if not values or box.height < 4:
        return
    if plot.gauge:
        frame.put(box.x, box.y, frame.language.say(plot.gauge), LABEL)
        box = box._replace(y=box.y + 1, height=box.height - 1)
    low, high = min(values), max(values)
    margin = max(len(plot.low), len(plot.high)) + 1
    area = Box(box.x + margin + 1, box.y, box.width - margin - 1, box.height - 2)
    for y in range(area.y, area.bottom):
        frame.put(area.x - 1, y, "│", WALL)
    frame.put(area.x - 1, area.bottom, "└" + "─" * area.width, WALL)
    frame.put(area.x, area.bottom + 1, "1".ljust(area.width - len(str(len(values)))) + str(len(values)), LABEL)
    across = frame.language.say("games-in-order")
    frame.put(area.x + (area.width - text_width(across)) // 2, area.bottom + 1, across, LABEL)
    for label, y in {plot.high: area.y, plot.low: area.bottom - 1}.items():
        frame.put(box.x, y, label.rjust(margin - 1), LABEL)

    # Positions are in Braille dots, of which a character has two across and four up.
    last_x, last_y = 2 * area.width - 1, 4 * area.height - 1

    def dot(index: int, value: int) -> tuple[int, int]:
        return index * last_x // max(1, len(values) - 1), (value - low) * last_y // max(1, high - low)

    bests = list(accumulate(values, min if plot.less_is_better else max))
    line = {(x, dot(0, bests[x * (len(values) - 1) // last_x])[1]) for x in range(last_x + 1)}
    games = {dot(index, value) for index, value in enumerate(values)}
    _draw_dots(frame, area, line, GOOD, "-")
    if frame.style.unicode and len(values) > area.width:
        _draw_dots(frame, area, games - line, ACCENT, "o")
    else:
        for x, y in games:
            frame.put(area.x + x // 2, area.bottom - 1 - y // 4, "•", ACCENT)
    if plot.marked is not None:
        x, y = dot(plot.marked, values[plot.marked])
        frame.put(area.x + x // 2, area.bottom - 1 - y // 4, "█", WARNING)


def _draw_dots(frame: Frame, area: Box, dots: set[tuple[int, int]], ink: int, in_ascii: str) -> None:
    letters: dict[tuple[int, int], int] = {}
    for x, y in dots:
        letters[x // 2, y // 4] = letters.get((x // 2, y // 4), 0x2800) | BRAILLE_DOTS[3 - y % 4][x % 2]
    for (x, y), code in letters.items():
        frame.put(area.x + x, area.bottom - 1 - y, chr(code) if frame.style.unicode else in_ascii, ink)
