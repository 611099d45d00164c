"""A menu in the terminal. Its items take clicks."""

from __future__ import annotations

from functools import partial

from core.app import buttons
from core.app.screen import Menu
from sim.views.bindings import Bindings
from sim.views.blocks import PIECE, draw_blocks
from sim.views.frame import Frame
from sim.views.hints import ACCENT, LABEL, hints
from sim.views.painted_well import KIND_COLOURS

_WIDTH = 28
_LOGO = (
    "TTT.LLL.SSS.Z.Z.JJJ.III.O...O.T.L..L.SSS",
    "T.T.L.L.S...Z.Z.J....I..OO.OO.T.LL.L.S.S",
    "TTT.L.L.S...ZZ..JJ...I..O.O.O.T.L.LL.S.S",
    "T...L.L.S...Z.Z.J....I..O...O.T.L..L.S.S",
    "T...LLL.SSS.Z.Z.JJJ..I..O...O.T.L..L.SSS",
)


def draw_menu(frame: Frame, menu: Menu, keys: Bindings) -> None:
    logo_size = 2 if frame.width >= 80 else 1
    head = (5 * logo_size + 1) // 2 + 3 if menu.has_logo else 2
    height = head + len(menu.notes) + bool(menu.notes) + len(menu.items) + 2 * bool(menu.letters)
    x, y = (frame.width - _WIDTH) // 2, max(0, (frame.height - 3 - height) // 2)
    if menu.has_logo:
        _draw_logo(frame, y, logo_size)
        frame.centre(y + head - 2, menu.title, LABEL)
    else:
        frame.centre(y, menu.title, ACCENT)
        frame.put(x, y + 1, "─" * _WIDTH, LABEL)
    y += head
    for left, right in menu.notes:
        frame.put(x + 2, y, left, LABEL)
        frame.put(x + _WIDTH - 2 - len(right), y, right)
        y += 1
    y += bool(menu.notes)
    for index, letter in enumerate(menu.letters):
        frame.put(frame.width // 2 - 6 + 4 * index, y, f" {letter} ", reverse=index == menu.cursor)
    if menu.letters:
        frame.centre(y + 2, "[ OK ]")
        frame.on_click(x, y + 2, _WIDTH, partial(menu.press, buttons.CHOOSE))
    for index, item in enumerate(menu.items):
        value = f"< {item.value} >" if item.change else item.value
        text = f"{'▸' if index == menu.cursor else ' '} {item.label}".ljust(_WIDTH - 1 - len(value)) + value + " "
        frame.put(x, y + index, text, reverse=index == menu.cursor)
        frame.on_click(x, y + index, _WIDTH, partial(_click, menu, index, buttons.CHOOSE))
        if item.change:
            frame.on_click(x + _WIDTH - 2 - len(value), y + index, 3, partial(_click, menu, index, buttons.LEFT))
    frame.centre(frame.height - 3, "   ".join(f"{names} {meaning}" for names, meaning in hints(menu, keys)), LABEL)


def _click(menu: Menu, index: int, button: int) -> None:
    menu.cursor = index
    menu.press(button)


def _draw_logo(frame: Frame, y: int, size: int) -> None:
    blocks = {
        (column, len(_LOGO) - 1 - row): (PIECE, KIND_COLOURS[kind])
        for row, line in enumerate(_LOGO)
        for column, kind in enumerate(line)
        if kind != "."
    }
    draw_blocks(frame, (frame.width - size * len(_LOGO[0])) // 2, y, blocks, (len(_LOGO[0]), len(_LOGO), size))
