"""The strong bot's bitboard: a whole 10-wide well as one integer, so that one operation treats every cell at once.

Cell (x, y) is bit x + y * ROW. Each row ends in an unused bit, the gutter. It keeps a sideways shift from running into
the next row, and catches the carry when 1 is added to a full row.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from sim.library.search.board import places

WIDTH = 10
ROW = WIDTH + 1
STACK_ROWS = 24  # cells above these are out of any piece's reach, and are left out
ROWS = STACK_ROWS + 4

COLUMNS = [sum(1 << x + y * ROW for y in range(ROWS)) for x in range(ROW)]
LEFT_EDGE, GUTTER = COLUMNS[0], COLUMNS[WIDTH]
FIELD = GUTTER - LEFT_EDGE
BELOW = [FIELD & (1 << y * ROW) - 1 for y in range(ROWS + 5)]  # BELOW[y] has every cell of the rows under y


def from_rows(rows: Sequence[int]) -> int:
    return sum(row << y * ROW for y, row in enumerate(rows[:STACK_ROWS]))


def to_rows(board: int) -> list[int]:
    return [board >> bit & BELOW[1] for bit in range(0, board.bit_length(), ROW)]


def from_cells(cells: Iterable[tuple[int, int]]) -> int:
    return sum(1 << x + y * ROW for x, y in cells)


def to_cells(board: int) -> list[tuple[int, int]]:
    """The (x, y) of each filled cell, sorted as `Shape.cells` sorts them."""
    return sorted((bit % ROW, bit // ROW) for bit in places(board))


def shadow(board: int) -> int:
    """The filled cells, and every cell that lies under one of them."""
    board |= board >> ROW
    board |= board >> 2 * ROW
    board |= board >> 4 * ROW
    board |= board >> 8 * ROW
    return board | board >> 16 * ROW


def full_rows(board: int) -> int:
    """A mask that has the gutter bit of each full row."""
    return board + LEFT_EDGE & GUTTER


def without_rows(board: int, gutters: int) -> int:
    """Remove the rows that `full_rows` found, and move those above them down."""
    while gutters:
        end = gutters.bit_length()
        gutters ^= 1 << end - 1
        board = board >> end << end - ROW | board & (1 << end - ROW) - 1
    return board
