"""Cards are the panels that hold text. They are shaded where the terminal has the colours, and outlined elsewhere."""

from __future__ import annotations

from typing import NamedTuple

from sim.views.frame import Frame
from sim.views.style import BOLD
from sim.views.text import clipped, text_width
from sim.views.theme import BAND, CARD, LABEL, PAGE, TEXT, WALL


class Box(NamedTuple):
    """A rectangle of the terminal's characters."""

    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        """The first column beyond it."""
        return self.x + self.width

    @property
    def bottom(self) -> int:
        """The first row below it."""
        return self.y + self.height

    def inside(self, margin: int = 2) -> Box:
        """The area that a card leaves for its contents."""
        return Box(self.x + margin, self.y + 1, self.width - 2 * margin, self.height - 2)


def wipe(frame: Frame, box: Box, paper: int = PAGE) -> None:
    for y in range(box.y, box.bottom):
        frame.put(box.x, y, " " * box.width, paper=paper)


def draw_card(frame: Frame, box: Box, title: str = "", ink: int = TEXT) -> None:
    title = clipped(title, box.width - 4)
    if frame.style.is_rich:
        for y in range(box.y, box.bottom - 1):
            frame.put(box.x, y, " " * box.width, paper=BAND if title and y == box.y else CARD)
        frame.put(box.x, box.bottom - 1, "▄" * box.width, PAGE, CARD)
    else:
        frame.put(box.x, box.y, "╭" + "─" * (box.width - 2) + "╮", WALL)
        for y in range(box.y + 1, box.bottom - 1):
            frame.put(box.x, y, "│" + " " * (box.width - 2) + "│", WALL)
        frame.put(box.x, box.bottom - 1, "╰" + "─" * (box.width - 2) + "╯", WALL)
    if title:
        frame.put(box.x + (box.width - text_width(title)) // 2 - 1, box.y, f" {title} ", ink, weight=BOLD)


def draw_pair(frame: Frame, x: int, y: int, width: int, label: str, value: str, ink: int = TEXT) -> None:
    """Draw a label on the left and its value on the right. If they don't both fit, the label is cut."""
    value = clipped(value, width)
    label = clipped(label, width - text_width(value) - bool(value))
    frame.put(x, y, label + " " * (width - text_width(label)), LABEL)
    frame.put(x + width - text_width(value), y, value, ink)


def draw_centred(frame: Frame, x: int, y: int, width: int, text: str, ink: int = TEXT) -> None:
    text = clipped(text, width)
    frame.put(x + (width - text_width(text)) // 2, y, text, ink, weight=BOLD)
