"""The strong bot's evaluation function. Values are in hundredths of a row of garbage."""

from __future__ import annotations

from collections.abc import Mapping
from operator import index

from sim.bots.bitboard import BELOW, COLUMNS, FIELD, GUTTER, ROW, WIDTH, from_cells, full_rows, shadow, without_rows

ROW_SENT = 100
# docs/examples/tune.py makes these weights. Run it again after a change to the search or to what is evaluated.
# A notch is three cells wide with a dip in the middle. With a roof over one side it is a slot, for a T-spin double.
# The main gap is the lowest column, which is kept for an I.
WEIGHTS = {
    # A move, besides the rows that it sends. Clearing uses up rows.
    **{"single": -129, "double": -213, "triple": -255, "four": -254, "mini_spin": -215},
    **{"spin_single": -64, "spin_double": 28, "spin_triple": 47, "wasted_t": -174},
    # What is kept for later.
    **{"back_to_back": 205, "held_t": 56, "held_i": 35},
    "height": -42,  # for each row
    "over_8": -23,  # for the square of the rows above the eighth
    "over_13": -18,
    "hole": -93,
    "sealed_hole": -135,  # added for a hole that no piece can slide into
    "over_hole": -46,  # for each cell up to four rows above a hole
    "step": -24,  # for each row of difference between neighbouring columns (bumpiness)
    "steep": -18,  # added for each such row after the first
    "pit": -74,  # for each row after the first of any other gap one column wide
    "deep_pit": -31,  # and after the second
    # By the main gap's distance from a wall: a T-spin needs room beside it.
    **{"gap_0": -116, "gap_1": 12, "gap_2": 0, "gap_3": 29, "gap_4": 93},
    # By the rows that are full but for the main gap. Each after the fourth adds `ready_more`, up to the eighth.
    **{"ready_1": 8, "ready_2": -14, "ready_3": 63, "ready_4": 149, "ready_more": 10},
    "ready_notch": 135,  # if its dip is the only empty cell of its row
    "shoulder": 83,  # if a column beside a notch is high enough to carry a roof
    # By the lines that a T would clear now. After two, the stack is evaluated as it will be.
    **{"slot_0": 321, "slot_1": 382, "slot_2": 341},
}
_MOST_ROWS = 40
_SLOTS_FORESEEN = 2
_T_POINTING_DOWN = from_cells([(1, 0), (0, 1), (1, 1), (2, 1)])
_HAS_RIGHT_NEIGHBOUR = FIELD ^ COLUMNS[WIDTH - 1]


class Evaluation:
    """Some weights, laid out as the tables that the search reads."""

    def __init__(self, changes: Mapping[str, int] | None = None) -> None:
        self.weights = w = dict(WEIGHTS)
        for name, weight in (changes or {}).items():
            if name not in WEIGHTS:
                raise ValueError(f"unknown weight {name!r}; there are {', '.join(WEIGHTS)}")
            if not hasattr(weight, "__index__"):
                raise ValueError(f"the weight {name} must be a whole number")
            w[name] = index(weight)
        self.clears = (  # by spin and lines
            (0, w["single"], w["double"], w["triple"], w["four"]),
            (0, w["mini_spin"], w["mini_spin"]),
            (0, w["spin_single"], w["spin_double"], w["spin_triple"]),
        )
        self.wasted_t, self.back_to_back = w["wasted_t"], w["back_to_back"]
        self.in_hand = {"T": w["held_t"], "I": w["held_i"]}
        self._heights = [
            w["height"] * rows + w["over_8"] * max(0, rows - 8) ** 2 + w["over_13"] * max(0, rows - 13) ** 2
            - 100_000 * max(0, rows - 19)
            for rows in range(_MOST_ROWS + 1)
        ]  # fmt: skip
        self._hole, self._sealed_hole, self._over_hole = w["hole"], w["sealed_hole"], w["over_hole"]
        self._step, self._steep, self._pit, self._deep_pit = w["step"], w["steep"], w["pit"], w["deep_pit"]
        self._well_columns = [w[f"gap_{min(x, WIDTH - 1 - x)}"] for x in range(WIDTH)]
        self._ready_rows = [0, w["ready_1"], w["ready_2"], w["ready_3"]]
        self._ready_rows += [w["ready_4"] + w["ready_more"] * min(more, 4) for more in range(_MOST_ROWS)]
        self._ready_notch, self._shoulder = w["ready_notch"], w["shoulder"]
        self._slots = w["slot_0"], w["slot_1"], w["slot_2"]

    def stack_value(self, board: int, garbage: int = 0) -> int:
        """Evaluate a stack that is about to rise by `garbage` rows."""
        top = (board.bit_length() + WIDTH) // ROW
        risen = top + garbage
        height = self._heights[risen if risen < _MOST_ROWS else _MOST_ROWS]
        return height + self._shape(board, BELOW[top + 1], _SLOTS_FORESEEN)

    def _shape(self, board: int, area: int, slots_left: int) -> int:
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
                value = self._slots[lines]
                if lines == 2:
                    return value + self._shape(without_rows(filled, full), area, slots_left - 1)
            sealed = holes & ~(sky << 1 & sky << 2 | sky >> 1 & sky >> 2)
            above = holes << ROW | holes << 2 * ROW
            above |= above << 2 * ROW
            value += (
                self._hole * holes.bit_count()
                + self._sealed_hole * sealed.bit_count()
                + self._over_hole * (above & board).bit_count()
            )

        # The main gap may have any depth, so it is evaluated as if filled.
        walled = ground | GUTTER
        wells = sky & (walled << 1 | 1) & walled >> 1
        lowest = ((sky & -sky).bit_length() - 1) % ROW
        ready = 0
        if main_well := wells & COLUMNS[lowest]:
            wells ^= main_well
            ground |= main_well
            ready = full_rows(board | main_well)
            value += self._well_columns[lowest] + self._ready_rows[ready.bit_count()]

        if notches := notches & sky << 1 & sky >> 1:
            if notches & ready << lowest + 1:
                value += self._ready_notch
            if notches & (board << 2 & sky >> ROW - 2 | board >> 2 & sky >> ROW + 2):
                value += self._shoulder

        if pits := wells & wells >> ROW:
            value += self._pit * pits.bit_count() + self._deep_pit * (pits & pits >> ROW).bit_count()
        steps = (ground ^ ground >> 1) & _HAS_RIGHT_NEIGHBOUR
        return value + self._step * steps.bit_count() + self._steep * (steps & steps >> ROW).bit_count()
