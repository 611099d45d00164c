"""Where a piece can come to rest, worked out for all its positions at once.

A set of positions is a board with a bit at each one's bottom left corner. This is the search's quick view: it knows
neither half turns nor the limit on moves, so the hands check the chosen move against the real rules.
"""

from __future__ import annotations

from dataclasses import dataclass

from core.lock import FULL, MINI, NO_SPIN
from core.rules.modern import RULES
from core.shapes import Shape
from sim.bots.board import BELOW, ROW, from_cells, height, shadow

_OPEN_SKY_HEIGHT = 17  # over a stack no higher, a new piece can turn and cross freely
_SPAWN_ROW = RULES.height
_LAST_KICK = 4  # makes any spin a full one


@dataclass(frozen=True, slots=True)
class _Turn:
    state: int
    steps: tuple[int, ...]  # how far each kick moves the position's bit


class _Form:
    """A shape, in the terms of a board."""

    def __init__(self, shape: Shape) -> None:
        self.cells = from_cells(shape.cells())
        self.bits = [x + y * ROW for x, y in shape.cells()]
        self.centre = 1 - shape.left + (shape.depth - 1) * ROW
        self.twin = next(other.state for other in shape.family if other.rows == shape.rows)  # the first that looks so
        self.spawn = 1 << RULES.spawn_x(shape) + _SPAWN_ROW * ROW
        self.turns = [_turn(shape, quarters) for quarters in (1, 3) if shape.kind != "O"]

    def positions(self, room: int) -> int:
        a, b, c, d = self.bits
        return room >> a & room >> b & room >> c & room >> d


def _turn(old: Shape, quarters: int) -> _Turn:
    new = old.family[(old.state + quarters) % 4]
    steps = (new.left - old.left + dx + (old.depth - new.depth + dy) * ROW for dx, dy in RULES.kicks(old, quarters))
    return _Turn(new.state, tuple(steps))


_FORMS = {
    first.kind: [_Form(shape) for shape in first.family[: 1 if first.kind == "O" else 4]]
    for first in RULES.first_shapes
}


def resting_places(board: int, kind: str, instant: bool = False) -> dict[int, int]:
    """Each place's cells, and the best spin to be had there. With `instant` gravity, a piece is never in the air."""
    forms, top = _FORMS[kind], height(board)
    from_sky = top <= _OPEN_SKY_HEIGHT and not instant
    area = BELOW[(top if from_sky else max(top, _SPAWN_ROW)) + 4]
    room = area ^ board
    fitting = [form.positions(room) for form in forms]
    resting = [fits & ~(fits << ROW) for fits in fitting]
    corners = _corners(room) if kind == "T" else []
    wedged = _wedged(corners) if corners else 0

    if from_sky:
        sky = area ^ shadow(board)
        reached = [form.positions(sky) for form in forms]
        explore = any(
            rests & (~dropped | wedged >> form.centre)
            for form, rests, dropped in zip(forms, resting, reached, strict=True)
        )
    else:
        reached = [forms[0].spawn & fitting[0]] + [0] * (len(forms) - 1)
        reached[0] = reached[0] >> ROW & fitting[0] or reached[0]
        explore = True
    turned, kicked_far = [0] * 4, [0] * 4
    if explore:
        _explore(forms, fitting, reached, turned, kicked_far, instant)

    places: dict[int, int] = {}
    for state, form in enumerate(forms):
        found = reached[state] & resting[state] & BELOW[_SPAWN_ROW]
        if form.twin != state:
            found &= ~reached[form.twin]
        spun = found & turned[state] & wedged >> form.centre
        full = spun and spun & (kicked_far[state] | (corners[state] & corners[(state + 1) % 4]) >> form.centre)
        while found:
            position = found & -found
            found ^= position
            places[form.cells * position] = (FULL if position & full else MINI) if position & spun else NO_SPIN
    return places


def _corners(room: int) -> list[int]:
    """For each diagonal, clockwise from the upper left, the cells whose neighbour there is solid."""
    return [~(room >> ROW - 1), ~(room >> ROW + 1), ~(room << ROW - 1), ~(room << ROW + 1)]


def _wedged(corners: list[int]) -> int:
    """The cells with three solid corners."""
    a, b, c, d = corners
    return a & b & (c | d) | c & d & (a | b)


def _explore(
    forms: list[_Form], fitting: list[int], reached: list[int], turned: list[int], kicked_far: list[int], instant: bool
) -> None:
    """Grow `reached` by shifts, falls and turns until nothing is new, and note where turns end."""
    spread = _roll if instant else _flood
    arrived, reached[:] = reached[:], [0] * len(forms)
    while any(arrived):
        for state, form in enumerate(forms):
            if not arrived[state]:
                continue
            fresh = spread(arrived[state], fitting[state]) & ~reached[state]
            arrived[state] = 0
            reached[state] |= fresh
            for turn in form.turns:
                waiting, fits = fresh, fitting[turn.state]
                for kick, step in enumerate(turn.steps):
                    if not waiting:
                        break
                    ends = (waiting << step if step > 0 else waiting >> -step) & fits
                    waiting ^= ends >> step if step > 0 else ends << -step
                    turned[turn.state] |= ends
                    arrived[turn.state] |= ends & ~reached[turn.state]
                    if kick == _LAST_KICK:
                        kicked_far[turn.state] |= ends


def _flood(positions: int, fits: int) -> int:
    while (more := (positions | positions << 1 | positions >> 1 | positions >> ROW) & fits) != positions:
        positions = more
    return positions


def _roll(positions: int, fits: int) -> int:
    """As `_flood`, for a piece that falls all the way after each shift."""
    ground, rested = fits & ~(fits << ROW), 0
    while positions:
        landed = positions & ground
        rested |= landed
        positions = (positions >> ROW | landed << 1 | landed >> 1) & fits & ~rested
    return rested
