"""Executes an engine's move as a player's presses, spread over the time that the bot's pace allows."""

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
    """A move, and the controls to tap for it."""

    move: Move
    taps: list[int]  # without the hard drop. They are sure to work only if no tick comes between them


def first_reachable(game: Game, moves: Sequence[Move]) -> Plan | None:
    """Plan the first of the moves that the rules allow from here. If its spin is impossible, take the best possible."""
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
    """Press the plan's buttons, yielding whenever the game is to tick.

    The piece locks `ticks` from now, if gravity allows. Presses come at an even rate if a trial on a copy of the game
    shows that gravity doesn't spoil the move. Otherwise they all come at once.
    """
    trial = copy_game(game)
    if game.mode.rival:  # the trial doesn't need the rival's game to run
        trial.mode = Mode(trial)
    for _ in follow(plan.taps, trial, trial, ticks, hurry=False):
        trial.tick()
    lock = trial.lock
    made = Move(lock.shape.kind, tuple(lock.shape.cells(lock.x, lock.y)), lock.spin)
    return follow(plan.taps, game, buttons, ticks, hurry=made != plan.move or trial.guard > 0)


def follow(taps: list[int], game: Game, buttons: Game | Recorder, ticks: int, hurry: bool) -> Iterator[None]:
    """Tap the controls, at once if in a `hurry`, and then hard drop. Yields whenever the game is to tick."""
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
    # Drop before the lock delay ends: after a piece locks by itself, the game ignores hard drops for a moment.
    while has_piece() and (game.guard or game.ticks < start + ticks and piece.rested + 1 < piece.lock_delay):
        yield
    if has_piece():
        tap(HARD)
