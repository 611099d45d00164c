"""A game's result as JSON, the same for `run`, `replay` and `bot`."""

from __future__ import annotations

from typing import Any

from core.game import NOTHING_HELD, Game
from core.shapes import STATES, Shape

_SPINS = ("none", "mini", "full")


class Report:
    """Call `observe` after each press and each tick: a game keeps only its last lock."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._pieces = game.pieces
        self._locks: list[dict[str, Any]] = []
        self._garbage = 0

    def observe(self) -> None:
        game = self._game
        if game.pieces != self._pieces:
            self._pieces = game.pieces
            lock = game.lock
            cells = _cells(lock.shape, lock.x, lock.y)
            self._locks.append(
                {"kind": lock.shape.kind, "cells": cells, "lines": lock.lines, "spin": _SPINS[lock.spin]}
            )
            self._garbage += lock.garbage

    def result(self) -> dict[str, Any]:
        game = self._game
        well, piece, shapes = game.well, game.piece, game.rules.shapes
        cells = _cells(piece.shape, piece.x, piece.y)
        return {
            "field": ["".join(".#"[row >> x & 1] for x in range(well.width)) for row in well.rows[: well.top][::-1]],
            "piece": {"kind": piece.shape.kind, "state": STATES[piece.shape.state], "cells": cells}
            if piece.in_play
            else None,
            "hold": None if game.held == NOTHING_HELD else shapes[game.held].kind,
            "next": "".join(shapes[index].kind for index in game.queue[: game.rules.previews]),
            **{name: getattr(game, name) for name in ("score", "lines", "level", "ticks", "over", "won", "pieces")},
            "garbage": self._garbage,
            **{name: getattr(game.mode, name) for name in game.mode.tallies},
            "locks": self._locks,
        }


def _cells(shape: Shape, x: int, y: int) -> list[list[int]]:
    return [list(cell) for cell in shape.cells(x, y)]
