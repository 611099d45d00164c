"""What a bot is told, and what it answers."""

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
    """What a player of modern can see when a piece comes in."""

    rows: tuple[int, ...]  # from the floor; bit x is column x
    queue: str  # the piece in play, then the previews
    held: str = ""
    may_hold: bool = True  # false with nothing held means a game without hold
    back_to_back: bool = False
    streak: int = 0  # locks in a row that cleared
    incoming: int = 0  # rows of garbage on their way
    instant: bool = False  # whether pieces fall at once
    bag: str = KINDS  # what the bag has left after the queue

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
            bag="".join(kind for n, kind in enumerate(KINDS) if not game.memory >> n & 1) or KINDS,
        )


@dataclass(frozen=True)
class Move:
    """Where a piece is to lock. If it isn't the kind in play, that means a hold."""

    kind: str
    cells: Cells  # sorted
    spin: int  # as in core.lock


class BotError(UserError):
    """A bot can't play on."""


class Engine(Protocol):
    """Whatever chooses moves. Any of these may raise `BotError`."""

    name: str

    def ask(self, situation: Situation) -> None: ...

    def answer(self, wait: bool) -> list[Move] | None:
        """Moves for the last situation, the best first. None if they aren't ready and `wait` is false."""

    def played(self, move: Move) -> None:
        """Which of them the hands took."""

    def close(self) -> None: ...
