"""Brings a game to the state in a snapshot, and refuses one that no game could be in."""

from __future__ import annotations

from core.game import HELD
from core.packing import Reader
from core.piece import INSTANT
from core.replay.layout import FLAG, FORMAT_1, FORMAT_2, NUMBER, PART, QUEUE, ROWS, SHAPE, fields_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from core.game import Game
    from core.piece import Piece
    from core.replay.layout import Layouts


def restore(game: Game, snapshot: bytes) -> None:
    """Restore a snapshot into a game with the same setup. Raises ValueError if the snapshot is damaged."""
    reader = Reader(snapshot)
    read(game, reader)
    _require(not reader.has_more())
    game.mode.restored()


def rewind(game: Game, reader: Reader) -> None:
    """Go to another position, but keep the clock, the count of presses and the keys that are down."""
    controls = game.controls
    ticks, presses = game.ticks, game.presses
    held, direction = controls.held, controls.direction
    haste = controls.haste
    read(game, reader)
    game.ticks, game.presses = ticks, presses
    controls.held, controls.direction = held, direction
    controls.haste = haste
    if controls.layout == "modern" and game.setup.format >= 3:
        controls.kept_turn, controls.kept_hold = 0, False  # type: ignore[attr-defined]
    game.events = HELD


def read(game: Game, reader: Reader) -> None:
    _read_part(game, reader, FORMAT_1, game)
    if reader.has_more():
        _read_part(game, reader, FORMAT_2, game)
        game.well.recolour(reader.blob())
        _require(not (game.over and game.piece.in_play))


def _read_part(part: Any, reader: Reader, layouts: Layouts, game: Game) -> None:
    layout = getattr(part, "layout", "") if layouts is FORMAT_1 else ""
    if layout == "game":
        game = part  # from here on the parts belong to this game, which may be the rival's
        game.over = game.won = game.piece.out_of_moves = False  # a snapshot may not hold these
        game.lock.start(game.lock.shape, 0, 0)
        game.events = 0
        game.version += 1
    for name in fields_of(part, layouts):
        if not isinstance(name, str):
            kind, lowest, highest = name
        elif kind == NUMBER:
            setattr(part, name, _number(reader, lowest, highest))
        elif kind == FLAG:
            setattr(part, name, reader.number() != 0)
        elif kind == SHAPE:
            setattr(part, name, game.rules.shapes[_number(reader, 0, len(game.rules.shapes) - 1)])
        elif kind == PART:
            _read_part(getattr(part, name), reader, layouts, game)
        elif kind == QUEUE:
            _read_queue(game, reader)
        else:
            _read_list(getattr(part, name), reader, lowest, game.well.full_row if kind == ROWS else highest)
    if layout == "piece":
        _check_piece(part, game)
    elif layout == "game":
        _settle(game)


def _read_list(values: list[int], reader: Reader, lowest: int, highest: int) -> None:
    used = _number(reader, 0, len(values))
    for index in range(len(values)):
        values[index] = _number(reader, lowest, highest) if index < used else 0


def _read_queue(game: Game, reader: Reader) -> None:
    queue, length = game.queue, reader.number()
    _require(length >= game.rules.previews)
    queue.clear()
    for _ in range(length):
        queue.append(_number(reader, 0, len(game.rules.shapes) - 1))
    queue.append(0)  # makes the list allocate its spare room now, and not during play
    queue.pop()


def _check_piece(piece: Piece, game: Game) -> None:
    _require(piece.x + piece.shape.width <= game.well.width)
    _require(piece.ghost_y <= piece.y <= game.well.ceiling - piece.shape.height)


def _settle(game: Game) -> None:
    """Work out what follows from the stored figures, and check that they agree."""
    _require(game.held < len(game.rules.shapes) and game.level >= game.setup.level)
    _require(game.clear_ticks > 0 or not game.flash_left)
    game.well.survey()
    game.set_level(game.level)
    piece = game.piece
    _require(piece.period != INSTANT or not piece.in_play or piece.y == piece.ghost_y)


def _number(reader: Reader, lowest: int, highest: int) -> int:
    number = reader.number()
    _require(lowest <= number <= highest)
    return number


def _require(condition: bool) -> None:
    if not condition:
        raise ValueError("its snapshot is damaged")
