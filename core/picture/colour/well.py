"""The colours of pieces, and a well that remembers each cell's. A shade is an index into a rule set's `palette`."""

from __future__ import annotations

from core.shapes import KINDS
from core.well import Well

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.game import Game
    from core.rules import RuleSet
    from core.shapes import Shape

GREY = 0  # the shade of garbage, and of locked cells where they lose their colour
KIND_COLOURS = (0x00E0F0, 0xF0E010, 0xB040E8, 0x30D040, 0xF03038, 0x3860F8, 0xF09010)
_PRIME = 16381  # its square is still a small integer


def palette(rules: RuleSet) -> list[int]:
    """The colour of each shade, as 0xRRGGBB."""
    return [rules.locked_colour or 0x808080] + list(rules.colours or KIND_COLOURS)


def shade_of(game: Game, shape: Shape, ahead: int = 0) -> int:
    """The shade of the piece in play, or of one in the queue. Random colours never use the game's RNG."""
    colours = game.rules.colours
    if not colours:
        return 1 + KINDS.find(shape.kind)
    mixed = (game.setup.seed % _PRIME + (game.pieces + ahead) % _PRIME * 7919) % _PRIME
    mixed = (mixed * mixed + 1) % _PRIME
    return 1 + mixed * mixed % _PRIME % len(colours)


class ColouredWell(Well):
    """A well that also keeps the shade of each cell. It allocates nothing once it is made.

    Rows move by changing places in `_order`, so no cell is copied.
    """

    def __init__(self, game: Game) -> None:
        rules = game.rules
        super().__init__(rules.width, rules.height + rules.headroom)
        self._game = game
        self.shades = bytearray(self.width * self.ceiling)
        self._order = bytearray(range(self.ceiling))
        self._order_before_clear = bytearray(self._order)
        self._kept_rows = rules.height + rules.shown_headroom
        self._bits = len(bin(len(palette(rules)) - 1)) - 2
        self._packed = bytearray((self._kept_rows * self.width * self._bits + 7) // 8)

    def row_start(self, y: int, before_clear: bool = False) -> int:
        """Where a row lies in `shades`. Those of empty cells mean nothing."""
        return (self._order_before_clear if before_clear else self._order)[y] * self.width

    def shade_at(self, x: int, y: int, before_clear: bool = False) -> int:
        return self.shades[self.row_start(y, before_clear) + x]

    def place(self, shape: Shape, x: int, y: int) -> int:
        shade = GREY if self._game.rules.locked_colour else shade_of(self._game, shape)
        for dy in range(shape.height):
            at, cells = self._order[y + dy] * self.width + x, shape.rows[dy]
            while cells:
                if cells & 1:
                    self.shades[at] = shade
                cells >>= 1
                at += 1
        return Well.place(self, shape, x, y)

    def remove_rows(self, y: int, which: int) -> int:
        order, before = self._order, self._order_before_clear
        for row in range(self.ceiling):
            before[row] = order[row]
        kept, spare = y, self.ceiling
        for row in range(y, self.ceiling):
            if row < y + 4 and which >> row - y & 1:
                spare -= 1
                order[spare] = before[row]
            else:
                order[kept] = before[row]
                kept += 1
        return Well.remove_rows(self, y, which)

    def add_garbage(self, count: int, hole: int) -> bool:
        order = self._order
        for _ in range(min(count, self.ceiling)):
            top = order[-1]
            for y in range(self.ceiling - 1, 0, -1):
                order[y] = order[y - 1]
            order[0] = top
            for at in range(top * self.width, (top + 1) * self.width):
                self.shades[at] = GREY
        return Well.add_garbage(self, count, hole)

    def colours(self) -> bytearray:
        """The shades of the visible rows' locked cells, from the bottom left, packed from the lowest bit."""
        packed, shades = self._packed, self.shades
        at = waiting = count = 0
        for y in range(min(self.top, self._kept_rows)):
            cell, cells = self.row_start(y), self.rows[y]
            while cells:
                if cells & 1:
                    waiting |= shades[cell] << count
                    count += self._bits
                    if count >= 8:
                        packed[at] = waiting & 255
                        at, count = at + 1, count - 8
                        waiting >>= 8
                cells >>= 1
                cell += 1
        while at < len(packed):
            packed[at], waiting = waiting, 0
            at += 1
        return packed

    def recolour(self, colours: bytes) -> None:
        """Bytes from another kind of well leave every cell grey."""
        usable, shades = len(colours) == len(self._packed), len(palette(self._game.rules))
        at = waiting = count = 0
        for y in range(self.ceiling):
            self._order[y] = y
            for x in range(self.width if self.rows[y] else 0):
                shade = GREY
                if usable and y < self._kept_rows and self.rows[y] >> x & 1:
                    if count < self._bits:
                        waiting |= colours[at] << count
                        at, count = at + 1, count + 8
                    shade = waiting & (1 << self._bits) - 1
                    waiting, count = waiting >> self._bits, count - self._bits
                self.shades[y * self.width + x] = shade if shade < shades else GREY
        self._recall_clear()

    def _recall_clear(self) -> None:
        """A game may be kept while its cleared rows flash. The rows between those have since come down."""
        kept = 0
        for y in range(self.ceiling):
            self._order_before_clear[y] = kept
            kept += self.before_clear[y] != self.full_row
