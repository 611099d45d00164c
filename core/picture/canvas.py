"""Drawing into a copy of the display's memory, and sending the part that changed.

The memory has 8 pages of 128 bytes; a byte is 8 pixels of one column. Held upright, a line of the
picture is one column of the display, so both ways up a drawing is a run of adjacent bytes.
"""

from __future__ import annotations

from core.picture.surface import Surface

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from core.game import Game
    from core.picture.layout import Place
    from core.picture.surface import AnyWellView

    Sprite = tuple[int, int, Sequence[int]]  # width, height, and the bits of each display column
    Sender = Callable[[bytearray, int, int, int, int], None]  # memory; first and last column; and page

FIRST_BYTE = 1  # the byte before this is left free for I2C's control byte
_BYTES_A_PASS = 130  # 3 ms at 400 kHz, the longest that a press waits for the wire


class Canvas(Surface):
    """The one-bit surface. All drawing inverts (XOR), whatever the ink, so drawing a thing again removes it."""

    def __init__(self, upright: bool, send: Sender) -> None:
        from core.picture.font import packed

        self.upright = upright
        self.width, self.height = (64, 128) if upright else (128, 64)
        self.memory = bytearray(FIRST_BYTE + 1024)
        self.send = send
        self.unsent = False
        self._left = self._right = self._top = self._bottom = 0  # the dirty rectangle, in columns and pages
        self.letters, self.widths, self._strips = packed(upright)
        self.text_width(self.letters)  # a board allocates the first time that it meets a letter, so not in play

    @property
    def glyphs(self) -> dict[str, Sprite]:
        return {
            letter: (width, 5, self._strips[5 * index : 5 * index + (5 if self.upright else width)])
            for index, (letter, width) in enumerate(zip(self.letters, self.widths))
        }

    def sprite(self, width: int, rows: Sequence[int]) -> Sprite:
        """Make a sprite from its rows, top first, with the leftmost pixel in the highest bit."""
        if self.upright:
            return width, len(rows), bytes(rows)
        columns = bytearray(width)
        for y, row in enumerate(rows):
            for x in range(width):
                columns[x] |= (row >> width - 1 - x & 1) << y
        return width, len(rows), columns

    def clear(self) -> None:
        blank = bytes(128)  # a page at a time: the heap may have no larger block
        for at in range(FIRST_BYTE, len(self.memory), 128):
            self.memory[at : at + 128] = blank
        self.touch(0, 0, self.width, self.height)

    def stamp(self, sprite: Sprite, x: int, y: int) -> None:
        """Draw a sprite, which is at most 8 pixels each way and must lie on the canvas. Call `touch` too."""
        if self.upright:
            x, y = y, 64 - x - sprite[0]
        memory, shift = self.memory, y & 7
        at = FIRST_BYTE + (y >> 3) * 128 + x
        for bits in sprite[2]:
            bits <<= shift
            memory[at] ^= bits & 255
            if bits > 255:
                memory[at + 128] ^= bits >> 8
            at += 1

    def invert(self, x: int, y: int, width: int, height: int, erase: bool = False) -> None:
        self.touch(x, y, width, height)
        if self.upright:
            x, y = y, 64 - x - width
            width, height = height, width
        memory = self.memory
        for page in range(y >> 3, (y + height + 7) >> 3):
            bits = 255 << max(0, y - 8 * page) & 255 >> max(0, 8 * page + 8 - y - height)
            keep, flip = ~bits if erase else 255, 0 if erase else bits
            start = FIRST_BYTE + page * 128 + x
            for at in range(start, start + width):
                memory[at] = memory[at] & keep ^ flip

    def invert_cells(self, rows: Sequence[int], width: int, x: int, floor: int, cell: int) -> None:
        """Invert squares of `cell` pixels. `rows` go up from `floor`, and have a bit for each of `width` squares."""
        if not self.upright:
            for row in rows:
                floor -= cell
                for column in range(width):
                    if row >> column & 1:
                        self.invert(x + column * cell, floor, cell, cell)
            return
        # Upright, a row of squares is the same bits in each of `cell` adjacent bytes, which is far quicker.
        memory, line, square = self.memory, 64 - x - width * cell, (1 << cell) - 1
        self.touch_window(floor - len(rows) * cell, floor - 1, line >> 3, 63 - x >> 3)
        end = FIRST_BYTE + (line >> 3 << 7) + floor
        first = square << (line & 7) + (width - 1) * cell
        for row in rows:
            bits, mask = 0, first
            while row:
                if row & 1:
                    bits |= mask
                row >>= 1
                mask >>= cell
            stop, end = end, end - cell
            while bits:
                byte = bits & 255
                if byte:
                    for at in range(stop - cell, stop):
                        memory[at] ^= byte
                bits >>= 8
                stop += 128

    def scroll_up(self, x: int, top: int, bottom: int, distance: int) -> None:
        """Upright only: move up what lies between `top` and `bottom`, from `x` to the right edge. The foot stays."""
        memory, lines = self.memory, 64 - x
        self.touch_window(top - distance, bottom - 1, 0, lines - 1 >> 3)
        first = FIRST_BYTE + top - distance
        while lines > 0:
            mask = 255 if lines > 7 else (1 << lines) - 1
            for at in range(first, first + bottom - top):
                change = (memory[at] ^ memory[at + distance]) & mask
                if change:
                    memory[at] ^= change
            first += 128
            lines -= 8

    def box(self, x: int, y: int, width: int, height: int, ink: int) -> None:
        self.invert(x, y, width, height)

    def well_view(self, game: Game, place: Place, ghost: bool) -> AnyWellView:
        from core.picture.well_view import WellView

        return WellView(self, game, place, ghost)

    def logo(self) -> int:
        from core.picture.logo import draw_logo

        return draw_logo(self)

    def blank(self, x: int, y: int, width: int, height: int) -> None:
        self.invert(x, y, width, height, True)

    def letter(self, index: int, x: int, y: int, ink: int, scale: int) -> None:
        """Draw one letter. `scale` is at most 4."""
        if self.upright:
            x, y = y, 64 - x - self.widths[index] * scale
        memory, strips, shift = self.memory, self._strips, y & 7
        column = FIRST_BYTE + (y >> 3 << 7) + x
        if scale == 1:  # nearly every letter, so it has a loop of its own
            for strip in range(5 * index, 5 * index + 5):
                bits = strips[strip] << shift
                if bits:
                    memory[column] ^= bits & 255
                    if bits > 255:
                        memory[column + 128] ^= bits >> 8
                column += 1
            return
        for strip in range(5 * index, 5 * index + 5):
            bits = _stretched(strips[strip], scale) << shift
            end = column + scale
            while column < end:
                at, rest = column, bits
                while rest:
                    memory[at] ^= rest & 255
                    rest >>= 8
                    at += 128
                column += 1

    def touch(self, x: int, y: int, width: int, height: int) -> None:
        if self.upright:
            self.touch_window(y, y + height - 1, (64 - x - width) >> 3, (63 - x) >> 3)
        else:
            self.touch_window(x, x + width - 1, y >> 3, (y + height - 1) >> 3)

    def touch_window(self, left: int, right: int, top: int, bottom: int) -> None:
        if self.unsent:
            # On a board these tests take a quarter of the time of `min` and `max`.
            if left < self._left:
                self._left = left
            if right > self._right:
                self._right = right
            if top < self._top:
                self._top = top
            if bottom > self._bottom:
                self._bottom = bottom
        else:
            self._left, self._right = left, right
            self._top, self._bottom = top, bottom
            self.unsent = True

    def flush(self) -> None:
        """Send what has changed. Of a large area only some pages are sent, and `unsent` stays true."""
        if self.unsent:
            top = self._top
            bottom = top + _BYTES_A_PASS // (self._right - self._left + 1) - 1
            if bottom >= self._bottom:
                bottom = self._bottom
                self.unsent = False
            self._top = bottom + 1
            self.send(self.memory, self._left, self._right, top, bottom)


def _stretched(bits: int, scale: int) -> int:
    wide, dot = 0, (1 << scale) - 1
    while bits:
        if bits & 1:
            wide |= dot
        bits >>= 1
        dot <<= scale
    return wide
