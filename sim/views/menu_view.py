"""Draws a menu: its card, and a description of the chosen item beside or below that. Its items take clicks."""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

from core import catalog
from core.app import buttons
from core.app.screen import Item, Menu
from core.words import explain, say
from sim.views.bindings import Bindings
from sim.views.cards import Box, draw_card, draw_centred, draw_pair
from sim.views.frame import Frame
from sim.views.heading import draw_heading, heading_lines
from sim.views.hints import draw_hint_line, hints, with_arrows
from sim.views.miniature import draw_heap, draw_miniature
from sim.views.plot import PlotMenu, draw_plot
from sim.views.style import BOLD
from sim.views.text import clipped, text_width, wrapped
from sim.views.theme import ACCENT, BAND, CARD, LABEL, PAGE, TEXT

_FOOT = 2  # lines, for the hints and the buttons
_ABOUT_LINES = 3
_INITIALS_LINES = 4
_LEAST_HEAP = 6  # the heap of pieces is drawn only if so many columns are free beside the cards


class _Scale(NamedTuple):
    """The sizes of a menu's parts, for windows of at least a given size."""

    least_width: int
    least_height: int
    card_width: int
    side_width: int
    side_height: int
    heap_size: int


_SCALES = (
    _Scale(150, 50, 46, 72, 38, 4),
    _Scale(100, 34, 38, 56, 28, 3),
    _Scale(0, 0, 30, 44, 21, 2),
)


def draw_menu(frame: Frame, menu: Menu, keys: Bindings) -> None:
    scale = next(each for each in _SCALES if frame.width >= each.least_width and frame.height >= each.least_height)
    head = heading_lines(frame, menu)
    room = frame.height - _FOOT - head
    width = min(max(scale.card_width, _widest(frame, menu) + 4), frame.width - 2)
    side_width = min(scale.side_width, frame.width - width - 4)
    plot = menu.plot if isinstance(menu, PlotMenu) else None
    has_pictures = side_width >= 28 and (bool(plot and plot.values) or any(item.game for item in menu.items))
    has_abouts = not has_pictures and bool(menu.about or any(item.about for item in menu.items))
    room -= 2 * has_abouts
    notes_aside = not has_pictures and side_width >= 28 and bool(menu.notes) and _lines(menu, 1) > room
    step = 2 if (has_pictures or scale is not _SCALES[-1]) and _lines(menu, 2) <= room else 1
    height = min(room, _lines(menu, step) - (len(menu.notes) + 1) * notes_aside)
    side = Box(0, 0, -2, 0)
    if has_pictures:
        height = max(height, min(room, scale.side_height))
        side = Box(0, 0, side_width, height)
    elif notes_aside:
        side = Box(0, 0, min(width, side_width), min(room, len(menu.notes) + 2))
    top = head + (room - max(height, side.height)) * 2 // 5
    card = Box((frame.width - width - side.width - 2) // 2, top, width, height)
    side = side._replace(x=card.right + 2, y=top)

    if frame.style.is_rich and card.x >= _LEAST_HEAP:
        draw_heap(frame, frame.height - _FOOT, scale.heap_size)
    draw_heading(frame, menu, top - head)
    draw_card(frame, card, frame.language.translate(menu.title), ACCENT)
    inside = card.inside()
    if notes_aside:
        draw_card(frame, side)
        _draw_notes(frame, side.inside(), menu)
    elif menu.notes:
        spare = inside.height - min(len(menu.items), 3) - 1
        y = _draw_notes(frame, inside._replace(y=inside.y + step - 1, height=spare), menu) + (step == 1)
        inside = inside._replace(y=y, height=inside.bottom - y)
    if menu.letters:
        _draw_initials(frame, inside, menu)
    _draw_items(frame, inside, menu, step)
    chosen = menu.items[menu.cursor] if menu.items else Item("")
    about = frame.language.translate(chosen.about or menu.about)
    if has_pictures:
        # For an item with no game and no description, show the menu's first game.
        game = chosen.game or (None if about else next((item.game for item in menu.items if item.game), None))
        if game:
            _draw_game(frame, side, menu, about, *game)
        elif plot:
            draw_plot(frame, _draw_side(frame, side, "", about), plot)
        else:
            _draw_side(frame, side, "", about, centred=True)
    else:
        for y, line in enumerate(wrapped(about, frame.width - 4)[:2], top + max(height, side.height) + step - 1):
            frame.put((frame.width - text_width(line)) // 2 - 1, y, f" {line} ", TEXT, PAGE)
    draw_hint_line(frame, frame.height - 2, hints(menu, keys, frame.language, brief=True))


def _lines(menu: Menu, step: int) -> int:
    notes = len(menu.notes) + 1 if menu.notes else 0
    return 2 + notes + _INITIALS_LINES * bool(menu.letters) + step * len(menu.items) + step - 1


def _widest(frame: Frame, menu: Menu) -> int:
    lines = [*menu.notes, *((item.label, _value(frame, item)) for item in menu.items)]
    return max((sum(text_width(frame.language.translate(text)) for text in line) + 3 for line in lines), default=0)


def _value(frame: Frame, item: Item) -> str:
    value = frame.language.translate(item.value)
    return f"◂ {value} ▸" if item.change else value


def _draw_notes(frame: Frame, box: Box, menu: Menu) -> int:
    """Draw the menu's notes, and return the row below them."""
    shown = menu.notes[: box.height]
    for y, (label, value) in enumerate(shown, box.y):
        label, value = with_arrows(frame.language.translate(label)), frame.language.translate(value)
        draw_pair(frame, box.x + 1, y, box.width - 2, label, value)
    return box.y + len(shown)


def _draw_initials(frame: Frame, box: Box, menu: Menu) -> None:
    for index, letter in enumerate(menu.letters):
        x, chosen = box.x + box.width // 2 - 8 + 6 * index, index == menu.cursor
        frame.put(x, box.y + 1, f"  {letter}  ", *((ACCENT, PAGE) if chosen else (TEXT, BAND)), chosen, BOLD)
    draw_centred(frame, box.x, box.y + 3, box.width, f"[ {frame.language.say('ok')} ]")
    frame.on_click(box.x, box.y + 3, box.width, partial(menu.press, buttons.CHOOSE))


def _draw_items(frame: Frame, box: Box, menu: Menu, step: int) -> None:
    """Draw the items. A long list scrolls, to keep the cursor near its middle."""
    room = box.height // step
    top = box.y + step - 1 + max(0, box.height - step * len(menu.items) - step + 1) // 2
    first = max(0, min(menu.cursor - room // 2, len(menu.items) - room))
    for index, item in enumerate(menu.items[first : first + room], first):
        y, chosen = top + step * (index - first), index == menu.cursor
        value = _value(frame, item)
        label = clipped(frame.language.translate(item.label), box.width - 3 - text_width(value))
        gap = " " * (box.width - 1 - text_width(label + value))
        if chosen:
            frame.put(box.x - 1, y, f"▸ {label}{gap}{value} ", ACCENT, PAGE, True, BOLD)
            if step > 1 and frame.style.is_rich:
                frame.put(box.x - 1, y - 1, "▄" * (box.width + 2), ACCENT)
                frame.put(box.x - 1, y + 1, "▄" * (box.width + 2), CARD, ACCENT)
        else:
            frame.put(box.x + 1, y, label)
            frame.put(box.right - text_width(value), y, value, LABEL)
        frame.on_click(box.x - 1, y, box.width + 2, partial(_click, menu, index, buttons.CHOOSE))
        if item.change:
            frame.on_click(box.right - text_width(value) - 1, y, 3, partial(_click, menu, index, buttons.LEFT))
    if first:
        frame.put(box.right + 1, box.y, "▴", ACCENT)
        frame.on_click(box.right + 1, box.y, 1, partial(menu.press, buttons.UP))
    if first + room < len(menu.items):
        frame.put(box.right + 1, box.bottom - 1, "▾", ACCENT)
        frame.on_click(box.right + 1, box.bottom - 1, 1, partial(menu.press, buttons.DOWN))


def _draw_game(frame: Frame, box: Box, menu: Menu, about: str, rules: str, mode: str) -> None:
    translate = frame.language.translate
    about = about or translate(explain(mode if len(catalog.modes(rules)) > 1 else rules))
    lists_rule_sets = any(item.game[0] != rules for item in menu.items if item.game)
    name = say(rules) if lists_rule_sets else catalog.title(rules, mode)
    draw_miniature(frame, _draw_side(frame, box, translate(name), about), rules, mode)


def _draw_side(frame: Frame, box: Box, title: str, about: str, centred: bool = False) -> Box:
    """Draw the card beside the menu, and return the room that is left in it for a picture."""
    draw_card(frame, box, title, LABEL)
    inside = box.inside()
    lines = wrapped(about, inside.width)[:_ABOUT_LINES]
    margin = int(box.height > _SCALES[-1].side_height)
    for y, line in enumerate(lines, inside.y + ((inside.height - len(lines)) // 2 if centred else margin)):
        frame.put(inside.x + (inside.width - text_width(line)) // 2, y, line)
    above = max(2, len(lines)) + margin
    return inside._replace(y=inside.y + above, height=inside.height - above)


def _click(menu: Menu, index: int, button: int) -> None:
    menu.cursor = index
    menu.press(button)
