"""What stands above a menu: the logo, or in a high window its title in large letters."""

from __future__ import annotations

from core.app.screen import Menu
from sim.views.blocks import Grid, draw_blocks
from sim.views.frame import Frame
from sim.views.lettering import draw_large, fits_large, large_lines
from sim.views.painted_well import KIND_COLOURS
from sim.views.theme import ACCENT
from sim.views.tiles import PIECE, Block

_LOGO = (
    "TTT.LLL.SS.Z.Z.JJ.III.O...O.T.L..L.SSS",
    "T.T.L.L.S..Z.Z.J...I..OO.OO.T.LL.L.S.S",
    "TTT.L.L.S..ZZ..JJ..I..O.O.O.T.L.LL.S.S",
    "T...L.L.S..Z.Z.J...I..O...O.T.L..L.S.S",
    "T...LLL.SS.Z.Z.JJ..I..O...O.T.L..L.SSS",
)
_LOGO_BLOCKS = {
    (x, y): Block(PIECE, KIND_COLOURS[kind])
    for y, line in enumerate(reversed(_LOGO))
    for x, kind in enumerate(line)
    if kind != "."
}
_HIGH_WINDOW = 34


class Headlined:
    """A mixin for a menu with lines to be read from across a room."""

    headlines: tuple[str, ...] = ()


def heading_lines(frame: Frame, menu: Menu) -> int:
    if isinstance(menu, Headlined):
        return 4 * len(_headlines(frame, menu)) + 1
    if menu.has_logo:
        return _logo_grid(frame).lines + 2
    scale = _title_scale(frame, menu)
    return len(large_lines(menu.title, scale)) + 2 if scale else 0


def draw_heading(frame: Frame, menu: Menu, y: int) -> None:
    if isinstance(menu, Headlined):
        for text in _headlines(frame, menu):
            y = draw_large(frame, 0, y + 1, frame.width, text, ACCENT)
    elif menu.has_logo:
        grid = _logo_grid(frame)
        draw_blocks(frame, (frame.width - grid.width) // 2, y + 1, _LOGO_BLOCKS, grid)
    elif scale := _title_scale(frame, menu):
        draw_large(frame, 0, y + 1, frame.width, menu.title, ACCENT, scale)


def _headlines(frame: Frame, menu: Headlined) -> list[str]:
    """Those that fit. Large letters need only half blocks here, as they are the screen's whole point."""
    return [
        text
        for text in menu.headlines
        if frame.style.unicode and 0 < len("".join(large_lines(text)[:1])) <= frame.width
    ]


def _logo_grid(frame: Frame) -> Grid:
    size = max(1, min(4, frame.width // len(_LOGO[0]), frame.height // 11))
    return Grid(len(_LOGO[0]), len(_LOGO), 2 if size == 3 and not frame.style.is_rich else size)


def _title_scale(frame: Frame, menu: Menu) -> int:
    """The scale for the title in large letters, or 0 if there is no room or it isn't in English."""
    scale = 1 + (frame.height >= 40)
    fits = (
        frame.height >= _HIGH_WINDOW and not frame.language.texts and fits_large(frame, menu.title, frame.width, scale)
    )
    return scale if fits else 0
