"""The strong bot's evaluation function. Values are in hundredths of a row of garbage."""

from __future__ import annotations

from sim.bots.bitboard import BELOW, COLUMNS, FIELD, GUTTER, ROW, WIDTH, from_cells, full_rows, shadow, without_rows

# Rewards for a move.
ROW_SENT = 100
CLEARS = (0, -156, -241, -307, -227), (0, -275, -275), (0, -70, 14, 0)  # by spin and lines; clearing uses up rows
WASTED_T = -163

# Rewards for keeping back-to-back, and for the piece in hold.
BACK_TO_BACK = 136
IN_HAND = {"T": 59, "I": 27}

# Weights for the shape of the stack.
_MOST_ROWS = 40
_HEIGHTS = [
    -20 * rows - 9 * max(0, rows - 8) ** 2 - 15 * max(0, rows - 13) ** 2 - 100_000 * max(0, rows - 19)
    for rows in range(_MOST_ROWS + 1)
]
_HOLE = -86
_SEALED_HOLE = -66  # added for a hole that no piece can slide into
_OVER_HOLE = -58  # for each cell up to four rows above a hole
_STEP = -21  # for each row of difference between neighbouring columns (bumpiness)
_STEEP = -18  # added for each such row after the first
_PIT, _DEEP_PIT = -33, -51  # for each row after the first, and after the second, of any other gap one column wide
_WELL_COLUMNS = -71, -52, 4, 48, 47, 47, 48, 4, -52, -71  # by the main gap's column: a T-spin needs room beside it
_READY_ROWS = (0, 9, 35, 50, 157, 139, 121, 103) + (85,) * _MOST_ROWS  # rows full but for the main gap

# A notch is three cells wide with a dip in the middle. With a roof over one side it is a slot, for a T-spin double.
_READY_NOTCH = 119  # if its dip is the only empty cell of its row
_SHOULDER = 56  # if a column beside it is high enough to carry a roof
_SLOTS = 293, 372, 307  # by the lines that a T would clear now. After two, the stack is evaluated as it will be
_SLOTS_FORESEEN = 2

_T_POINTING_DOWN = from_cells([(1, 0), (0, 1), (1, 1), (2, 1)])
_HAS_RIGHT_NEIGHBOUR = FIELD ^ COLUMNS[WIDTH - 1]


def stack_value(board: int, garbage: int = 0) -> int:
    """Evaluate a stack that is about to rise by `garbage` rows."""
    top = (board.bit_length() + WIDTH) // ROW
    risen = top + garbage
    return _HEIGHTS[risen if risen < _MOST_ROWS else _MOST_ROWS] + _shape(board, BELOW[top + 1], _SLOTS_FORESEEN)


def _shape(board: int, area: int, slots_left: int) -> int:
    """Evaluate everything but the height. `area` has the cells up to one row above the stack."""
    ground = shadow(board)
    sky, room, holes = area ^ ground, area ^ board, ground ^ board
    notches = (sky & board << 1 & board >> 1) << ROW & room << 1 & room >> 1  # a bit where the T's centre would be
    value = 0

    if holes:
        slots = notches and notches & (board >> ROW - 1 & sky >> 1 | board >> ROW + 1 & sky << 1)
        if slots and slots_left:
            filled = board | (slots & -slots) * _T_POINTING_DOWN >> ROW + 1
            full = full_rows(filled)
            lines = full.bit_count()
            value = _SLOTS[lines]
            if lines == 2:
                return value + _shape(without_rows(filled, full), area, slots_left - 1)
        sealed = holes & ~(sky << 1 & sky << 2 | sky >> 1 & sky >> 2)
        above = holes << ROW | holes << 2 * ROW
        above |= above << 2 * ROW
        value += (
            _HOLE * holes.bit_count() + _SEALED_HOLE * sealed.bit_count() + _OVER_HOLE * (above & board).bit_count()
        )

    # The lowest column is the main gap, kept for an I. It may have any depth, so it is evaluated as if filled.
    walled = ground | GUTTER
    wells = sky & (walled << 1 | 1) & walled >> 1
    lowest = ((sky & -sky).bit_length() - 1) % ROW
    ready = 0
    if main_well := wells & COLUMNS[lowest]:
        wells ^= main_well
        ground |= main_well
        ready = full_rows(board | main_well)
        value += _WELL_COLUMNS[lowest] + _READY_ROWS[ready.bit_count()]

    if notches := notches & sky << 1 & sky >> 1:
        if notches & ready << lowest + 1:
            value += _READY_NOTCH
        if notches & (board << 2 & sky >> ROW - 2 | board >> 2 & sky >> ROW + 2):
            value += _SHOULDER

    if pits := wells & wells >> ROW:
        value += _PIT * pits.bit_count() + _DEEP_PIT * (pits & pits >> ROW).bit_count()
    steps = (ground ^ ground >> 1) & _HAS_RIGHT_NEIGHBOUR
    return value + _STEP * steps.bit_count() + _STEEP * (steps & steps >> ROW).bit_count()
