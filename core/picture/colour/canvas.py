"""A colour display as a surface. Whatever is drawn goes to the wire at once, from pixels that are ready made."""

from __future__ import annotations

from core.picture.surface import ACCENT, FAINT, GONE, ON_ACCENT, PLAIN, Surface

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Protocol

    from core.game import Game
    from core.picture.layout import Place
    from core.picture.surface import AnyWellView

    class Writer(Protocol):
        """A bus that takes pixels."""

        def __call__(self, __buffer: bytes | bytearray, *, start: int = 0, end: int = ...) -> None: ...

    class Panel(Protocol):
        """What the canvas needs of a colour display's driver."""

        width: int
        height: int

        @property
        def write(self) -> Writer:
            """Fills the window, row by row."""

        def window(self, x: int, y: int, width: int, height: int) -> None: ...

        def grid(self, xs: Sequence[int], ys: Sequence[int], size: int) -> bytes:
            """The windows of squares at these columns and rows, worked out beforehand."""

        def put(self, grid: bytes, column: int, row: int, tile: bytes | bytearray) -> None:
            """Fill one square. Rows are numbered on from the last column."""


_INKS = (0xF0F4FF, 0x8898C0, 0xFFC830, 0x000000, 0x405090, 0xFF4048)  # in the order of their ids
_LARGE_LETTERS_WIDTH = 240  # a narrower display has the OLED's letters
_RUN, _BLACK_RUN = 32, 240  # the pixels that one write of a box sends
_COMMON = ((PLAIN, 1), (FAINT, 1), (ACCENT, 1), (ON_ACCENT, 1), (PLAIN, 2))  # inks and scales that are kept ready
_DOT = ord("#")


def pixel(colour: int) -> bytes:
    """0xRRGGBB as the display takes it: five, six and five bits, high byte first."""
    return bytes((colour >> 16 & 0xF8 | colour >> 13 & 7, colour >> 5 & 0xE0 | colour >> 3 & 31))


class ColourCanvas(Surface):
    """The colour surface. It keeps no frame buffer, so a thing is removed by drawing black over it."""

    in_colour = True

    def __init__(self, panel: Panel) -> None:
        from core.picture.colour.font import packed

        self.panel, self.width, self.height = panel, panel.width, panel.height
        self.unit = 2 if self.width >= _LARGE_LETTERS_WIDTH else 1
        self.is_squarish = 2 * self.width < 3 * self.height
        self.letters, self.widths, self._dots, self._starts = packed(self.unit)
        self.text_width(self.letters)  # a board allocates the first time that it meets a letter, so not in play
        self._black = bytes(2 * _BLACK_RUN)
        self._runs = [pixel(colour) * _RUN for colour in _INKS]
        self._strips = {scale << 3 | ink: self._strip(ink, scale) for ink, scale in _COMMON}

    def letter(self, index: int, x: int, y: int, ink: int, scale: int) -> None:
        width, height = self.widths[index] * scale, 5 * self.unit * scale
        if ink >= GONE:
            paper = self._runs[ACCENT] if ink == ON_ACCENT + GONE else self._black
            self._fill(x, y, width, height, paper)
            return
        strip = self._strips.get(scale << 3 | ink) or self._strip(ink, scale)
        starts, write = self._starts, self.panel.write
        self.panel.window(x, y, width, height)
        step, size, first = 2 * scale, 2 * width, index * height
        for line in range(first, first + height):
            start = step * starts[line // scale]
            write(strip, start=start, end=start + size)

    def box(self, x: int, y: int, width: int, height: int, ink: int) -> None:
        self._fill(x, y, width, height, self._black if ink >= GONE else self._runs[ink])

    def well_view(self, game: Game, place: Place, ghost: bool) -> AnyWellView:
        from core.picture.colour.well_view import WellView

        return WellView(self, game, place, ghost)

    def logo(self) -> int:
        from core.picture.colour.logo import draw_logo

        return draw_logo(self)

    def blank(self, x: int, y: int, width: int, height: int) -> None:
        self._fill(x, y, width, height, self._black)

    def paste(self, tile: bytes, x: int, y: int, size: int) -> None:
        self.panel.window(x, y, size, size)
        self.panel.write(tile)

    def _fill(self, x: int, y: int, width: int, height: int, run: bytes) -> None:
        left = 2 * width * height
        if left > 0:
            write, size = self.panel.write, len(run)
            self.panel.window(x, y, width, height)
            while left > size:
                write(run)
                left -= size
            write(run, end=left)

    def _strip(self, ink: int, scale: int) -> bytes:
        """The font's strip of dots, as pixels."""
        lit, unlit = pixel(_INKS[ink]) * scale, pixel(_INKS[ACCENT] if ink == ON_ACCENT else 0) * scale
        return b"".join([lit if dot == _DOT else unlit for dot in self._dots])
