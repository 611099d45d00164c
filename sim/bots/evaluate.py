"""What moves and positions are worth to the strong bot, in hundredths of a row of garbage."""

from __future__ import annotations

from sim.bots.bitboard import BELOW, COLUMNS, FIELD, GUTTER, ROW, WIDTH, from_cells, full_rows, shadow, without_rows

# Moves.
ROW_SENT = 100
CLEARS = (0, -156, -241, -307, -227), (0, -275, -275), (0, -70, 14, 0)  # by spin and lines: rows are spent too
WASTED_T = -163

# What the player has.
BACK_TO_BACK = 136
IN_HAND = {"T": 59, "I": 27}

# The stack.
_MOST_ROWS = 40
_HEIGHTS = [
    -20 * rows - 9 * max(0, rows - 8) ** 2 - 15 * max(0, rows - 13) ** 2 - 100_000 * max(0, rows - 19)
    for rows in range(_MOST_ROWS + 1)
]
_HOLE = -86
_SEALED_HOLE = -66  # besides, if no piece can slide in
_OVER_HOLE = -58  # each cell up to four above one
_STEP = -21  # each row of difference between neighbouring columns
_STEEP = -18  # besides, for each such row after the first
_PIT, _DEEP_PIT = -33, -51  # each row after the first, and the second, of any well but the main one
_WELL_COLUMNS = -71, -52, 4, 48, 47, 47, 48, 4, -52, -71  # a T-spin needs room on both sides
_READY_ROWS = (0, 9, 35, 50, 157, 139, 121, 103) + (85,) * _MOST_ROWS  # rows that are full but for the main well

# A notch is three cells wide with a dip in the middle. With a roof over one side it is a slot, for a T-spin double.
_READY_NOTCH = 119  # its dip is all that its row lacks
_SHOULDER = 56  # a column beside it is as high as a roof needs
_SLOTS = 293, 372, 307  # by the lines that a T would clear now. After two, the stack is evaluated as it will be
_SLOTS_FORESEEN = 2

_T_POINTING_DOWN = from_cells([(1, 0), (0, 1), (1, 1), (2, 1)])
_HAS_RIGHT_NEIGHBOUR = FIELD ^ COLUMNS[WIDTH - 1]


def stack_value(board: int, garbage: int = 0) -> int:
    """The worth of a stack that is about to rise by `garbage` rows."""
    top = (board.bit_length() + WIDTH) // ROW
    risen = top + garbage
    return _HEIGHTS[risen if risen < _MOST_ROWS else _MOST_ROWS] + _shape(board, BELOW[top + 1], _SLOTS_FORESEEN)


def _shape(board: int, area: int, slots_left: int) -> int:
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

    # The lowest column may be a well as deep as it likes: it is judged as if filled.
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
