"""The review: the strong bot's verdict on each piece of a game.

It searches through the previews twice: freely, and after the move that was played. The difference is that move's cost.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from core.lock import FULL, NO_SPIN
from core.replay.encoding import Replay
from core.replay.playback import Playback
from core.words import say
from sim.bots.bitboard import from_cells, from_rows, full_rows, shadow, without_rows
from sim.bots.choice import is_supported
from sim.bots.engine import Move, Situation
from sim.bots.evaluate import ROW_SENT
from sim.bots.moves import resting_places
from sim.bots.search import BeamSearch
from sim.coach.turns import Turn, turns_of

_GLANCE, _SECOND_LOOK = 500, 1500  # nodes for each preview
# A short search is noisy, so a cost counts as a mistake only from here: with a reason, and without.
_PLAIN_MISTAKE, _MISTAKE = 200, 450
_CERTAIN = 900  # a cost that needs no second look
_MOST = 20 * ROW_SENT  # the cost of topping out
_LEAST_WASTE, _PRESS = 2, 10


class Verdict(NamedTuple):
    """What the bot thinks of one piece. Costs are in hundredths of a row of garbage."""

    piece: int  # the lock's number, from 1
    moment: int
    played: Move
    better: Move  # the bot's choice, which may be what was played
    cost: int
    reason: str  # the id of the words for a mistake, and otherwise empty

    def as_json(self) -> dict[str, Any]:
        return {
            "piece": self.piece,
            "kind": self.played.kind,
            "cells": [list(cell) for cell in self.played.cells],
            "better_kind": self.better.kind,
            "better": [list(cell) for cell in self.better.cells],
            "cost": self.cost / ROW_SENT,
            "reason": say(self.reason).lower().replace("t-slot", "T-slot"),
        }


class Review:
    """Iterates over the verdicts on a replay's pieces. Making it raises ValueError if the bot can't judge the game."""

    def __init__(self, replay: Replay) -> None:
        self._playback = Playback(replay)
        if not is_supported(self._playback.game):
            raise ValueError(say("cant-review").lower())
        self.pieces = 0  # known once the first verdict is asked for

    def __iter__(self) -> Iterator[Verdict]:
        turns = turns_of(self._playback)
        self.pieces = len(turns)
        for piece, turn in enumerate(turns, 1):
            yield _judged(piece, turn)


def mistakes_in(verdicts: Iterable[Verdict]) -> list[Verdict]:
    """The worst first."""
    return sorted((verdict for verdict in verdicts if verdict.reason), key=lambda verdict: -verdict.cost)


def _judged(piece: int, turn: Turn) -> Verdict:
    situation, played = turn.situation, turn.played
    best, better = BeamSearch(_GLANCE).outlook(situation)
    cost, reason = 0, ""
    if better and better != played:
        reason = _reason(situation, played, better)
        least = _PLAIN_MISTAKE if reason else _MISTAKE
        cost = best - BeamSearch(_GLANCE).outlook(situation, played)[0]
        if least // 2 <= cost < _CERTAIN:
            search = BeamSearch(_SECOND_LOOK)
            cost = search.outlook(situation, better)[0] - search.outlook(situation, played)[0]
        reason = "" if cost < least else reason or ("stack-too-high" if cost >= _MOST else "weaker-place")
    if not better or cost <= 0:
        better, cost = played, 0
    if turn.wasted >= _LEAST_WASTE and not reason:
        better, cost, reason = played, turn.wasted * _PRESS, "wasted-presses"
    return Verdict(piece, turn.moment, played, better, min(cost, _MOST), reason)


def _reason(situation: Situation, played: Move, better: Move) -> str:
    before = from_rows(situation.rows)
    after, instead = _after(before, played), _after(before, better)
    had_slot, has_slot = _has_slot(before), _has_slot(after)
    if had_slot and not has_slot and played.spin != FULL and (better.spin == FULL or _has_slot(instead)):
        return "slot-spoiled"
    if _holes(after) > _holes(before) and has_slot <= had_slot:  # the roof of a new slot is no hole
        return "hole-made"
    if situation.back_to_back and _is_plain_clear(before, played) and not _is_plain_clear(before, better):
        return "chain-broken"
    return ""


def _after(board: int, move: Move) -> int:
    board |= from_cells(move.cells)
    return without_rows(board, full_rows(board))


def _holes(board: int) -> int:
    return (shadow(board) ^ board).bit_count()


def _has_slot(board: int) -> bool:
    """Whether a T could make a T-spin double or triple."""
    places = resting_places(board, "T").items()
    return any(spin == FULL and full_rows(board | cells).bit_count() > 1 for cells, spin in places)


def _is_plain_clear(board: int, move: Move) -> bool:
    return move.spin == NO_SPIN and 0 < full_rows(board | from_cells(move.cells)).bit_count() < 4
