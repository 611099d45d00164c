"""The solver's moves, played through the real game."""

from __future__ import annotations

from typing import Any

from sim.library.game import new_game
from sim.library.inputs import Input
from sim.library.rules import Modern
from sim.library.solver import Move


class _PlainSrs(Modern):
    """Modern, without half turns."""

    half_turns = False


def inputs_for(moves: list[Move], scenario: dict[str, Any], half_turns: bool = True) -> list[list[Input]]:
    """The inputs for each move. The scenario has the field and the pieces that the moves were found for."""
    game = new_game(None if half_turns else _PlainSrs(), **scenario)
    inputs = []
    for move in moves:
        # What is dealt after the queue is no part of the problem, even if it happens to be the right piece.
        must_hold = game.pieces + (game.hold is not None) - bool(scenario.get("hold")) >= len(scenario["queue"])
        there = [each for each in game.placements() if each.cells == move.cells and each.hold >= must_hold]
        placement = min(there, key=lambda each: (each.hold, len(each.inputs)))
        inputs.append(placement.inputs)
        game.place(placement)
    return inputs
