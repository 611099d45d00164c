"""From a move to a player's presses, spread over the time that the pace allows."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from core.controls import HARD, NAMES, SOFT
from core.game import Game
from core.modes import Mode
from core.recorder import Recorder
from sim.bots.engine import Move
from sim.files.report import SPINS
from sim.library.copying import copy_game
from sim.library.search.placements import placements


@dataclass(frozen=True)
class Plan:
    move: Move
    taps: list[int]  # all before the drop; they are sure to work only if no tick comes between them


def first_reachable(game: Game, moves: Sequence[Move]) -> Plan | None:
    """The first of the moves that the real rules allow from here. Its spin is a wish: the plan has the nearest."""
    possible = placements(game)
    for move in moves:
        holds = move.kind != game.piece.shape.kind
        by_spin = {
            SPINS.index(placement.spin): placement
            for placement in possible
            if (placement.hold, placement.kind, placement.cells) == (holds, move.kind, move.cells)
        }
        if by_spin:
            spin = move.spin if move.spin in by_spin else max(by_spin)
            taps = [NAMES.index(word) for word in by_spin[spin].inputs if word in NAMES and word != NAMES[HARD]]
            return Plan(Move(move.kind, move.cells, spin), taps)
    return None


def carry_out(plan: Plan, game: Game, buttons: Game | Recorder, ticks: int) -> Iterator[None]:
    """Yields whenever the game is to tick, and ends with the piece locked, `ticks` from now if gravity allows.

    Presses come at an even rate if a rehearsal shows that the fall doesn't spoil the move. Otherwise they come at once.
    """
    trial = copy_game(game)
    if game.mode.rival:  # who needn't play along
        trial.mode = Mode(trial)
    for _ in follow(plan.taps, trial, trial, ticks, hurry=False):
        trial.tick()
    lock = trial.lock
    made = Move(lock.shape.kind, tuple(lock.shape.cells(lock.x, lock.y)), lock.spin)
    return follow(plan.taps, game, buttons, ticks, hurry=made != plan.move or trial.guard > 0)


def follow(taps: list[int], game: Game, buttons: Game | Recorder, ticks: int, hurry: bool) -> Iterator[None]:
    piece, pieces, start = game.piece, game.pieces, game.ticks

    def has_piece() -> bool:
        return game.pieces == pieces and not game.over

    def tap(control: int) -> None:
        buttons.press(control)
        buttons.release(control)

    for number, control in enumerate(taps, 1):
        while not hurry and has_piece() and game.ticks < start + ticks * number // (len(taps) + 1):
            yield
        if not has_piece():
            return
        if control != SOFT or piece.y > piece.ghost_y:
            tap(control)
    # Dropping just before the lock delay ends keeps the game from guarding the next piece against a drop.
    while has_piece() and (game.guard or game.ticks < start + ticks and piece.rested + 1 < piece.lock_delay):
        yield
    if has_piece():
        tap(HARD)
