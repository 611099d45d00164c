"""A fumen is a list of pages. Each has a board, and may have a piece, which the next page finds locked."""

from __future__ import annotations

from typing import NamedTuple

WIDTH, HEIGHT = 10, 23
EMPTY, GREY = ".", "X"
EMPTY_ROW = EMPTY * WIDTH
MIRRORED = str.maketrans("SZJL", "ZSLJ")


class BadFumen(ValueError):
    """A fumen can't be read or written. The message is one line that names the cause."""


class Piece(NamedTuple):
    """The piece that a page shows on its board."""

    kind: str
    state: str  # 0, R, 2 or L
    cells: tuple[tuple[int, int], ...]  # sorted; y runs up from the floor


class Page(NamedTuple):
    """One page of a fumen. Each cell is EMPTY, GREY or the kind of the piece that it came from."""

    rows: tuple[str, ...] = ()  # from the highest occupied one down, without `piece`
    piece: Piece | None = None
    comment: str = ""
    garbage: str = EMPTY_ROW  # the row that waits under the floor
    # What happens on the way to the next page. Without `locks`, nothing does.
    locks: bool = True
    rises: bool = False
    mirrors: bool = False

    def without_full_rows(self) -> Page:
        """The board as a game has it. The page's piece comes down with the rows that it lies among."""
        full = [y for y, row in enumerate(reversed(self.rows)) if EMPTY not in row]
        piece = self.piece
        if piece:
            piece = piece._replace(cells=tuple((x, y - sum(row < y for row in full)) for x, y in piece.cells))
        return self._replace(rows=trimmed([row for row in self.rows if EMPTY in row]), piece=piece)

    def following(self) -> Page:
        """The board that the next page starts from."""
        if not self.locks:
            return Page(self.rows, garbage=self.garbage)
        rows = [EMPTY_ROW] * (HEIGHT - len(self.rows)) + list(self.rows)
        if self.piece:
            for x, y in self.piece.cells:
                if y < HEIGHT:
                    rows[-1 - y] = rows[-1 - y][:x] + self.piece.kind + rows[-1 - y][x + 1 :]
        rows = [row for row in rows if EMPTY in row]
        if self.rises:
            rows = [*rows, self.garbage][-HEIGHT:]
        if self.mirrors:
            rows = [row[::-1] for row in rows]
        return Page(trimmed(rows), garbage=EMPTY_ROW if self.rises else self.garbage)


def trimmed(rows: list[str]) -> tuple[str, ...]:
    """The rows without the empty ones at the top."""
    return tuple(rows[next((at for at, row in enumerate(rows) if row.strip(EMPTY)), len(rows)) :])
