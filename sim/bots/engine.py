"""The interface of an engine, which is the part of a bot that chooses moves."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Protocol

from core.game import Game
from core.piece import INSTANT
from core.shapes import KINDS
from sim.errors import UserError
from sim.files.report import held_kind, previews

Cells = tuple[tuple[int, int], ...]


@dataclass(frozen=True)
class Situation:
    """What an engine is told: all that a player of modern can see when a piece spawns."""

    rows: tuple[int, ...]  # from the floor; bit x is column x
    queue: str  # the piece in play, then the previews
    held: str = ""
    may_hold: bool = True  # false with nothing held means a game without hold
    back_to_back: bool = False
    streak: int = 0  # how many locks in a row have cleared lines
    incoming: int = 0  # rows of garbage on their way
    instant: bool = False  # whether gravity is instant (20G)
    bag: str = KINDS  # the kinds that are left in the 7-bag after the queue

    @classmethod
    def of(cls, game: Game) -> Situation:
        return cls(
            rows=tuple(game.well.rows[: game.well.top]),
            queue=game.piece.shape.kind + previews(game),
            held=held_kind(game) or "",
            may_hold=game.may_hold and game.mode.allows_hold(),
            back_to_back=game.back_to_back,
            streak=game.streak,
            incoming=game.mode.incoming,
            instant=game.piece.period == INSTANT,
            bag="".join(kind for n, kind in enumerate(KINDS) if not game.bag() >> n & 1) or KINDS,
        )


@dataclass(frozen=True)
class Move:
    """Where a piece is to lock. If it isn't the kind in play, that means a hold."""

    kind: str
    cells: Cells  # sorted
    spin: int  # as in core.lock


class BotError(UserError):
    """A bot has failed, and can't go on playing."""


class Engine(Protocol):
    """Chooses moves. Any of its methods may raise `BotError`."""

    name: str

    def ask(self, situation: Situation) -> None:
        """Start thinking about this situation."""

    def answer(self, wait: bool) -> list[Move] | None:
        """Moves for the last situation, the best first. None if they aren't ready and `wait` is false."""

    def played(self, move: Move) -> None:
        """Tell it which of its moves was played."""

    def close(self) -> None:
        """End any process that it has."""
