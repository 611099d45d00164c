"""The card that a coach's screen shows in place of the figures: its lines, a progress bar, and a plot of costs."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from sim.views.cards import Box, draw_card, draw_pair, wipe
from sim.views.frame import Frame
from sim.views.language import Language
from sim.views.text import wrapped
from sim.views.theme import ACCENT, DANGER, LABEL, TEXT, WALL
from sim.views.tiles import Block

Marks = tuple[tuple[tuple[int, int], Block], ...]  # blocks to add to the well
_PLOT_LINES = 3


class Line(NamedTuple):
    """A line of a card. Without a `value`, its text may wrap."""

    text: str = ""
    value: str = ""
    ink: int = TEXT


class Bar(NamedTuple):
    """One value of a plot."""

    height: int
    stands_out: bool


class Card(NamedTuple):
    """All that a coach's screen adds to a game."""

    title: str
    lines: tuple[Line, ...]
    marks: Marks = ()
    progress: float | None = None  # from 0 to 1
    bars: tuple[Bar, ...] = ()
    marked: int = 0  # the bar that is pointed out
    on_bar: Callable[[int], None] | None = None  # for a click


class Coached:
    """A mixin for the screens that have a card."""

    shows_ghost = True

    def card(self, language: Language) -> Card:
        raise NotImplementedError


def marks_of(cells: Iterable[tuple[int, int]], block: Block) -> Marks:
    return tuple((cell, block) for cell in cells)


def draw_coach_card(frame: Frame, box: Box, card: Card) -> None:
    if not frame.needs("card", card._replace(marks=())):
        return
    wipe(frame, box)
    draw_card(frame, box, card.title, ACCENT)
    inside = box.inside(1 if frame.style.is_rich else 2)
    y, bottom = inside.y, inside.bottom
    if card.progress is not None:
        bottom -= 1
        done = round(card.progress * (inside.width - 5))
        frame.put(inside.x, bottom, "█" * done + "░" * (inside.width - 5 - done) + f"{card.progress:5.0%}", ACCENT)
    elif card.bars:
        bottom -= _PLOT_LINES + 1
        _draw_bars(frame, Box(inside.x, bottom, inside.width, _PLOT_LINES), card)
    for line in card.lines:
        if line.value and y < bottom:
            draw_pair(frame, inside.x, y, inside.width, line.text, line.value, line.ink)
            y += 1
        for text in () if line.value else (wrapped(line.text, inside.width) or ("",))[: max(0, bottom - y)]:
            frame.put(inside.x, y, text, line.ink)
            y += 1


def _draw_bars(frame: Frame, box: Box, card: Card) -> None:
    """Where there are more values than columns, each column shows the highest of its share."""
    count, highest = len(card.bars), max(1, *(bar.height for bar in card.bars))
    for column in range(box.width):
        first = column * count // box.width
        share = range(first, max(first + 1, (column + 1) * count // box.width))
        index = max(share, key=lambda index: card.bars[index][::-1])
        bar = card.bars[index]
        halves = max(bar.stands_out, round(2 * box.height * bar.height / highest))
        for line in range(box.height):
            letter = " ▄█"[max(0, min(2, halves - 2 * line))]
            frame.put(box.x + column, box.bottom - 1 - line, letter, DANGER if bar.stands_out else LABEL)
            if card.on_bar:
                frame.on_click(box.x + column, box.y + line, 1, partial(card.on_bar, index))
        frame.put(box.x + column, box.bottom, *(("▴", ACCENT) if card.marked in share else ("─", WALL)))
