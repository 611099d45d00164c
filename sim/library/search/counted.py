"""A slow search that moves a real `Piece` one step at a time, and so knows when its move resets run out."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator

from core.piece import NO_TURN, Piece
from core.shapes import Shape
from sim.library.search.board import TURNS, Route

Landing = tuple[Shape, int, int, int]  # the shape, x, y and the last move's kick
_SHIFTS = {"left": -1, "right": 1}


def counted_routes(start: Piece, half_turns: bool) -> dict[Landing, Route]:
    """A route to every landing that the piece can reach, by breadth-first search."""
    routes: dict[Landing, Route] = {}
    visits: dict[tuple[Shape, int, int], list[Piece]] = {}
    waiting: deque[tuple[Piece, Route]] = deque([(start, [])])
    while waiting:
        piece, route = waiting.popleft()
        kick = piece.kick if piece.y == piece.ghost_y else NO_TURN
        routes.setdefault((piece.shape, piece.x, piece.ghost_y, kick), route)
        earlier = visits.setdefault((piece.shape, piece.x, piece.y), [])
        if not piece.out_of_moves and not any(_has_as_many_moves(other, piece) for other in earlier):
            earlier.append(piece)
            waiting.extend((moved, [*route, move]) for move, moved in _moves(piece, half_turns))
    return routes


def has_moves_for(start: Piece, route: Route) -> bool:
    """Whether the piece gets to the route's end before it has to lock."""
    piece = _copy(start)
    for move in route:
        if piece.out_of_moves:
            return False
        if isinstance(move, int):
            piece.descend(piece.y - move)
        elif move in TURNS:
            piece.turn(TURNS[move])
        else:
            piece.shift(_SHIFTS[move])
    return True


def _has_as_many_moves(piece: Piece, other: Piece) -> bool:
    """Whether `piece` can do all that `other` can. One that hasn't been as low gets its move resets back sooner."""
    return not piece.lock_delay or piece.restarts <= other.restarts and piece.lowest >= other.lowest


def _moves(piece: Piece, half_turns: bool) -> Iterator[tuple[str | int, Piece]]:
    for word, quarters in TURNS.items():
        if (half_turns or quarters != 2) and (moved := _copy(piece)).turn(quarters):
            yield word, moved
    for word, dx in _SHIFTS.items():
        if (moved := _copy(piece)).shift(dx):
            yield word, moved
    if (moved := _copy(piece)).descend(1):
        yield moved.y, moved


def _copy(piece: Piece) -> Piece:
    copied = object.__new__(Piece)
    copied.__dict__ = piece.__dict__.copy()
    return copied
