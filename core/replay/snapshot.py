"""A game's whole state as integers. Each class lists its part in SAVED, whose order is the format."""

from __future__ import annotations

from core.packing import Reader, pack
from core.piece import INSTANT, Piece
from core.shapes import Shape
from core.well import Well

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from core.game import Game

# A snapshot can come from a stranger's file, and a wrong figure must not hang or crash the game.
_ANY = (0, 1 << 50)
_LIMITS = {
    "_a": (1, 32362), "_b": (1, 31726), "_c": (1, 31656), "direction": (0, 1), "haste": (1, 2400),
    "_kept_turn": (0, 6), "_left": (0, 10), "_dx": (-1, 1), "kick": (-1, 5), "held": (-1, 255),
    "charges": (-100, 100), "_push_from": (-1, 255), "_piece_number": (-1, 1 << 50),
    "fall_timer": (-(1 << 29), 1 << 29), "_value": (-(1 << 30), 1 << 30),
}  # fmt: skip


def capture(game: Game) -> bytes:
    numbers: list[int] = []
    _flatten(game, numbers)
    return pack(numbers)


def restore(game: Game, snapshot: bytes) -> None:
    """Bring a new game, with the same setup, to the captured state. Raises ValueError if it is unsound."""
    reader = Reader(snapshot)
    _fill(game, reader, game)
    _require(not reader.has_more())


def _flatten(part: Any, numbers: list[int]) -> None:
    for name in part.SAVED:
        value = getattr(part, name)
        if isinstance(value, list):
            used = len(value)
            while used and name != "queue" and not value[used - 1]:  # most of a well is empty
                used -= 1
            numbers.append(used)
            numbers.extend(value[:used])
        elif isinstance(value, Shape):
            numbers.append(value.index)
        elif hasattr(value, "SAVED"):
            _flatten(value, numbers)
        else:
            numbers.append(int(value))


def _fill(part: Any, reader: Reader, game: Game) -> None:
    for name in part.SAVED:
        value = getattr(part, name)
        if isinstance(value, list):
            used = _number(reader, (0, game.rules.previews if name == "queue" else len(value)))
            limits = (0, game.well.full_row) if isinstance(part, Well) else _LIMITS.get(name, _ANY)
            value[:] = [_number(reader, limits) for _ in range(used)] + [0] * (len(value) - used)
        elif isinstance(value, Shape):
            setattr(part, name, game.rules.shapes[_number(reader, (0, len(game.rules.shapes) - 1))])
        elif hasattr(value, "SAVED"):
            _fill(value, reader, game)
        else:
            number = _number(reader, _LIMITS.get(name, _ANY))
            setattr(part, name, bool(number) if isinstance(value, bool) else number)
    _settle(part, game)


def _settle(part: Any, game: Game) -> None:
    """Work out what follows from the saved figures, and check that they agree."""
    if isinstance(part, Well):
        part.survey()
    elif isinstance(part, Piece):
        _require(part.x + part.shape.width <= game.well.width)
        _require(part.ghost_y <= part.y <= game.well.ceiling - part.shape.height)
    elif isinstance(part, type(game)):
        _require(max([part.held, 0] + part.queue) < len(game.rules.shapes) and part.level >= part.setup.level)
        _require(len(part.queue) == game.rules.previews and (part.rules.clear_ticks > 0 or not part._flash))
        part.set_level(part.level)
        piece = part.piece
        _require(piece.period != INSTANT or not piece.in_play or piece.y == piece.ghost_y)
        part.queue.append(0)  # the list grows now, and not in play
        part.queue.pop()


def _number(reader: Reader, limits: tuple[int, int]) -> int:
    number = reader.number()
    _require(limits[0] <= number <= limits[1])
    return number


def _require(condition: bool) -> None:
    if not condition:
        raise ValueError("its snapshot is damaged")
