"""Colours, which only the terminal needs: a well that remembers them, off the board's hot path."""

from __future__ import annotations

from core.dice import Dice
from core.game import Game
from core.shapes import Shape
from core.well import Well

GREY = 0x808080
KIND_COLOURS = {"I": 0x00E0F0, "O": 0xF0E010, "T": 0xB040E8, "S": 0x30D040, "Z": 0xF03038, "J": 0x3860F8, "L": 0xF09010}


def piece_colour(game: Game, shape: Shape, ahead: int = 0) -> int:
    """Of the piece in play, or of the one that many after it."""
    palette = game.rules.colours
    if not palette:
        return KIND_COLOURS[shape.kind]
    return palette[Dice(game.setup.seed * 4099 + game.pieces + ahead).below(len(palette))]


class PaintedWell(Well):
    def __init__(self, game: Game) -> None:
        super().__init__(game.rules.width, game.rules.height + game.rules.headroom)
        self._game = game
        self.paint = self.paint_before_clear = self._unpainted(self.ceiling)

    def place(self, shape: Shape, x: int, y: int) -> int:
        colour = self._game.rules.locked_colour or piece_colour(self._game, shape)
        for column, row in shape.cells(x, y):
            self.paint[row][column] = colour
        return super().place(shape, x, y)

    def remove_rows(self, y: int, which: int) -> int:
        self.paint_before_clear = self.paint
        kept = [colours for row, colours in enumerate(self.paint) if row < y or not which >> row - y & 1]
        self.paint = kept + self._unpainted(self.ceiling - len(kept))
        return super().remove_rows(y, which)

    def add_garbage(self, count: int, hole: int) -> bool:
        self.paint = (self._unpainted(min(count, self.ceiling)) + self.paint)[: self.ceiling]
        return super().add_garbage(count, hole)

    def _unpainted(self, rows: int) -> list[list[int]]:
        return [[GREY] * self.width for _ in range(rows)]
