"""The desktop's well: the colour handheld's, with its shades as 0xRRGGBB."""

from __future__ import annotations

from core.game import Game
from core.picture.colour import well as coloured
from core.picture.colour.well import ColouredWell, palette, shade_of
from core.shapes import KINDS, Shape
from core.well import Well

GREY = 0x808080
KIND_COLOURS = dict(zip(KINDS, coloured.KIND_COLOURS, strict=True))


def piece_colour(game: Game, shape: Shape, ahead: int = 0) -> int:
    """The colour of the piece in play, or of the one that many after it."""
    return palette(game.rules)[shade_of(game, shape, ahead)]


def stack_colours(well: Well, y: int, before_clear: bool = False) -> tuple[int, ...]:
    """The colours of a row's cells. Those of empty cells mean nothing, and a well that keeps no colours is grey."""
    if not isinstance(well, PaintedWell):
        return (GREY,) * well.width
    start = well.row_start(y, before_clear)
    return tuple(map(well.palette.__getitem__, well.shades[start : start + well.width]))


class PaintedWell(ColouredWell):
    """A well that keeps each cell's colour, and counts its garbage."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.palette = palette(game.rules)
        self.garbage_rows = 0  # all that have risen, for the view to notice
        self.garbage_cleared = self._garbage_left = 0  # it lies at the bottom, since nothing gets under it

    @property
    def paint(self) -> list[list[int]]:
        return [list(stack_colours(self, y)) for y in range(self.ceiling)]

    @property
    def paint_before_clear(self) -> list[list[int]]:
        return [list(stack_colours(self, y, True)) for y in range(self.ceiling)]

    def add_garbage(self, count: int, hole: int) -> bool:
        self.garbage_rows += count
        self._garbage_left += count
        return super().add_garbage(count, hole)

    def remove_rows(self, y: int, which: int) -> int:
        cleared = (which << y & (1 << self._garbage_left) - 1).bit_count()
        self.garbage_cleared += cleared
        self._garbage_left -= cleared
        return super().remove_rows(y, which)
