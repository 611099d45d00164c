"""A game's result as JSON, the same for `run`, `replay`, `bot` and the library."""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy
from functools import lru_cache
from typing import Any, Final, NamedTuple

from core.game import HELD, NOTHING_HELD, Game
from core.lock import Lock
from core.shapes import STATES, Shape

SPINS: Final = ("none", "mini", "full")


class _Link(NamedTuple):
    """A node in the linked list of locks, newest first. Copies of a game share the list."""

    lock: Lock
    garbage: int  # the total, including this lock's
    earlier: _Link | None


class Report:
    """Collects a game's result. Call `observe` after each press and tick, because a game keeps only its last lock."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._pieces = game.pieces
        self._newest: _Link | None = None
        self._undone: tuple[_Link, ...] = ()

    def observe(self) -> None:
        game = self._game
        if game.pieces > self._pieces and self._undone and game.events == HELD:  # redo
            self._newest, self._undone = self._undone[-1], self._undone[:-1]
        elif game.pieces > self._pieces:
            self._undone = ()
            self._newest = _Link(copy(game.lock), self.garbage() + game.lock.garbage, self._newest)
        elif game.pieces < self._pieces and self._newest:  # undo
            self._undone += (self._newest,)
            self._newest = self._newest.earlier
        self._pieces = game.pieces

    def copy_for(self, game: Game) -> Report:
        """A report with the same locks so far, for a copy of the game."""
        report = Report(game)
        report._newest = self._newest
        return report

    def garbage(self) -> int:
        return self._newest.garbage if self._newest else 0

    def last_lock(self) -> Lock | None:
        return self._newest.lock if self._newest else None

    def locks(self) -> list[Lock]:
        locks, link = [], self._newest
        while link:
            locks.append(link.lock)
            link = link.earlier
        return locks[::-1]

    def result(self) -> dict[str, Any]:
        game = self._game
        return {
            "field": drawn(game.well.rows[: game.well.top], game.well.width),
            "piece": piece_in_play(game),
            "hold": held_kind(game),
            "next": previews(game),
            **{"score": game.score, "lines": game.lines, "level": game.level, "ticks": game.ticks},
            **{"over": game.over, "won": game.won, "pieces": game.pieces},
            "garbage": self.garbage(),
            **{name: getattr(game.mode, name) for name in game.mode.tallies},
            "locks": [lock_result(lock) for lock in self.locks()],
        }


def drawn(rows: Sequence[int], width: int) -> list[str]:
    """Convert a well's rows, bottom first, to lines of text, top first."""
    return [_drawn_row(row, width) for row in reversed(rows)]


def lock_result(lock: Lock) -> dict[str, Any]:
    cells = _cells(lock.shape, lock.x, lock.y)
    return {"kind": lock.shape.kind, "cells": cells, "lines": lock.lines, "spin": SPINS[lock.spin]}


def piece_in_play(game: Game) -> dict[str, Any] | None:
    piece, shape = game.piece, game.piece.shape
    if not piece.in_play:
        return None
    return {"kind": shape.kind, "state": STATES[shape.state], "cells": _cells(shape, piece.x, piece.y)}


def held_kind(game: Game) -> str | None:
    return None if game.held == NOTHING_HELD else game.rules.shapes[game.held].kind


def previews(game: Game) -> str:
    return "".join(game.rules.shapes[index].kind for index in game.queue[: game.mode.previews()])


@lru_cache(4096)
def _drawn_row(row: int, width: int) -> str:
    return "".join(".#"[row >> x & 1] for x in range(width))


def _cells(shape: Shape, x: int, y: int) -> list[list[int]]:
    return [list(cell) for cell in shape.cells(x, y)]
