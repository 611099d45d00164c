"""From a move to a player's presses, spread over the time that the pace allows."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from core.controls import HARD, HOLD, NAMES, SOFT
from core.game import Game
from core.modes import Mode
from core.recorder import Recorder
from sim.bots.situation import Move
from sim.library.copying import copy_game
from sim.library.search.piece_search import PieceSearch
from sim.library.search.route import Route


@dataclass(frozen=True)
class Plan:
    move: Move
    route: Route  # with any hold; it works if it is followed at once


def first_reachable(game: Game, moves: Sequence[Move]) -> Plan | None:
    """The first of the moves that the real rules allow from here. Its spin is a wish: the plan has the nearest."""
    searches: dict[bool, PieceSearch | None] = {}
    for move in moves:
        holds = move.kind != game.piece.shape.kind
        if holds not in searches:
            searches[holds] = _search_after_hold(game) if holds else PieceSearch(game)
        if search := searches[holds]:
            corner = min(x for x, _ in move.cells), min(y for _, y in move.cells)
            by_spin = {
                spin: (shape, place, spin)
                for shape, place, spin in search.rests()
                if search.grid.point(place) == corner and tuple(shape.cells(*corner)) == move.cells
                if shape.kind == move.kind
            }
            if by_spin:
                spin = move.spin if move.spin in by_spin else max(by_spin)
                opening: Route = [NAMES[HOLD]] if holds else []
                return Plan(Move(move.kind, move.cells, spin), opening + search.route(by_spin[spin]))
    return None


def carry_out(plan: Plan, game: Game, buttons: Game | Recorder, ticks: int) -> Iterator[None]:
    """Yields whenever the game is to tick, and ends with the piece locked, `ticks` from now if gravity allows.

    Presses come at an even rate if a rehearsal shows that the fall doesn't spoil the move. Otherwise they come at once.
    """
    rehearsal = copy_game(game)
    if game.mode.rival:  # who needn't play along
        rehearsal.mode = Mode(rehearsal)
    for _ in follow(plan.route, rehearsal, rehearsal, ticks, hurry=False):
        rehearsal.tick()
    lock = rehearsal.lock
    made = Move(lock.shape.kind, tuple(lock.shape.cells(lock.x, lock.y)), lock.spin)
    return follow(plan.route, game, buttons, ticks, hurry=made != plan.move or rehearsal.guard > 0)


def follow(route: Route, game: Game, buttons: Game | Recorder, ticks: int, hurry: bool) -> Iterator[None]:
    piece, pieces, start = game.piece, game.pieces, game.ticks

    def has_piece() -> bool:
        return game.pieces == pieces and not game.over

    def tap(control: int) -> None:
        buttons.press(control)
        buttons.release(control)

    for number, step in enumerate(route, 1):
        while not hurry and has_piece() and game.ticks < start + ticks * number // (len(route) + 1):
            yield
        if not has_piece():
            return
        if isinstance(step, str):
            tap(NAMES.index(step))
        else:
            for _ in range(piece.y - max(step, piece.ghost_y)):
                tap(SOFT)
    # Dropping just before the lock delay ends keeps the game from guarding the next piece against a drop.
    while has_piece() and (game.guard or game.ticks < start + ticks and piece.rested + 1 < piece.lock_delay):
        yield
    if has_piece():
        tap(HARD)


def _search_after_hold(game: Game) -> PieceSearch | None:
    holding = copy_game(game)
    holding.press(HOLD)
    return PieceSearch(holding) if game.may_hold and not holding.may_hold and not holding.over else None
