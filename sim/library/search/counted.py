"""The search that moves the real piece one step at a time, and so knows when its moves run out."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator

from core.piece import NO_TURN, Piece
from core.shapes import Shape
from sim.library.search.board import TURNS, Route

Rest = tuple[Shape, int, int, int]  # and x, y and the kick


def counted_routes(start: Piece, half_turns: bool) -> dict[Rest, Route]:
    routes: dict[Rest, Route] = {}
    fewest_restarts: dict[tuple[Shape, int, int, int], int] = {}
    waiting: deque[tuple[Piece, Route]] = deque([(start, [])])
    while waiting:
        piece, route = waiting.popleft()
        kick = piece.kick if piece.y == piece.ghost_y else NO_TURN
        routes.setdefault((piece.shape, piece.x, piece.ghost_y, kick), route)
        state = piece.shape, piece.x, piece.y, piece.lowest
        if not piece.out_of_moves and piece.restarts < fewest_restarts.get(state, piece.restarts + 1):
            fewest_restarts[state] = piece.restarts
            waiting.extend((moved, [*route, move]) for move, moved in _moves(piece, half_turns))
    return routes


def _moves(piece: Piece, half_turns: bool) -> Iterator[tuple[str | int, Piece]]:
    for word, quarters in TURNS.items():
        if (half_turns or quarters != 2) and (moved := _copy(piece)).turn(quarters):
            yield word, moved
    for word, dx in (("left", -1), ("right", 1)):
        if (moved := _copy(piece)).shift(dx):
            yield word, moved
    if (moved := _copy(piece)).descend(1):
        yield moved.y, moved


def _copy(piece: Piece) -> Piece:
    copied = object.__new__(Piece)
    copied.__dict__ = piece.__dict__.copy()
    return copied
