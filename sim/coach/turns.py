"""Cuts a replay of a modern game into turns: what the player saw, pressed and placed, for each piece."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from core.controls import CCW, CW, HALF, HARD, HOLD, LEFT, RIGHT, SOFT
from core.game import LOCKED
from core.replay.playback import Playback
from core.routes import Routes
from sim.bots.engine import Move, Situation


@dataclass
class Turn:
    """One piece, from its spawn to its lock."""

    moment: int  # of the spawn, as a `Timeline` counts
    situation: Situation
    presses: list[int] = field(default_factory=list)  # the shifts and turns since any hold
    played: Move = Move("", (), 0)
    wasted: int = 0  # presses


def turns_of(playback: Playback) -> list[Turn]:
    """The turns that ended in a lock, and weren't undone."""
    game, routes = playback.game, Routes(playback.game.rules)
    turns: list[Turn] = []
    undone: list[Turn] = []
    turn, moment = None, 0
    while not playback.done:
        if game.piece.in_play and not turn:
            turn = Turn(moment, Situation.of(game))
        pieces, presses, version, advice = game.pieces, game.presses, game.well.version, game.mode.advice
        game.take_events()
        playback.step()
        moment += 1
        if turn and game.presses != presses and playback.pressed not in (SOFT, HARD):
            turn.presses = [] if playback.pressed == HOLD else [*turn.presses, playback.pressed]
        if game.pieces == pieces:
            if turn and game.well.version != version:  # the floor has risen under the piece
                turn.situation = replace(turn.situation, rows=tuple(game.well.rows[: game.well.top]))
            elif turn and game.mode.advice != advice:  # Finesse has given the piece back
                turn.presses = []
            continue
        if turn and game.events & LOCKED:
            lock = game.lock
            turn.played = Move(lock.shape.kind, tuple(lock.shape.cells(lock.x, lock.y)), lock.spin)
            if not _is_tucked(turn):
                turn.wasted = min(_cancelling(turn.presses), len(turn.presses) - routes.presses(lock.shape, lock.x))
            turns.append(turn)
        elif game.pieces < pieces:
            undone.append(turns.pop())
        else:
            turns.append(undone.pop())
        turn = None
    return turns


def _is_tucked(turn: Turn) -> bool:
    """Whether it lies under something. Finesse knows only pieces that are dropped from above."""
    return any(row >> x & 1 for x, y in turn.played.cells for row in turn.situation.rows[y:])


def _cancelling(presses: list[int]) -> int:
    """How many presses only undid others. Tapping where DAS would do isn't counted: many terminals have no DAS."""
    lefts, rights = presses.count(LEFT), presses.count(RIGHT)
    quarters = (presses.count(CW) - presses.count(CCW) + 2 * presses.count(HALF)) % 4
    return len(presses) - abs(lefts - rights) - min(quarters, 4 - quarters)
