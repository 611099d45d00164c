"""A position as a player sets it up: coloured cells, a queue and a hold."""

from __future__ import annotations

from typing import NamedTuple

from core.catalog import Setup
from core.game import Game
from core.position import Position
from sim.files.fumen.games import letters_of, position_of
from sim.files.fumen.pages import EMPTY, GREY, MIRRORED, Page
from sim.files.fumen.quiz import Quiz
from sim.files.report import held_kind


class Board(NamedTuple):
    """An immutable position. Each edit gives a new one, which makes undo a list."""

    rows: tuple[str, ...]  # all of the well, top first, in a fumen's letters
    queue: str  # the piece in play first. The randomizer deals the rest
    held: str

    @staticmethod
    def of(game: Game) -> Board:
        coming = [game.piece.shape] * game.piece.in_play + [game.rules.shapes[index] for index in game.queue]
        return Board(letters_of(game), "".join(shape.kind for shape in coming), held_kind(game) or "")

    def is_filled(self, x: int, y: int) -> bool:
        return self.rows[-1 - y][x] != EMPTY

    def painted(self, x: int, y: int, fills: bool) -> Board:
        rows = list(self.rows)
        if fills != self.is_filled(x, y):
            rows[-1 - y] = rows[-1 - y][:x] + (GREY if fills else EMPTY) + rows[-1 - y][x + 1 :]
        return self._replace(rows=tuple(rows))

    def emptied(self) -> Board:
        return self._replace(rows=tuple(EMPTY * len(row) for row in self.rows))

    def mirrored(self) -> Board:
        rows = tuple(row[::-1].translate(MIRRORED) for row in self.rows)
        return Board(rows, self.queue.translate(MIRRORED), self.held.translate(MIRRORED))

    def position(self, setup: Setup) -> Position:
        """Full rows clear, as they do in a fumen."""
        return position_of(Page(self.rows).without_full_rows(), Quiz(self.held, self.queue), setup)
