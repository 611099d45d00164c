"""Writes a game's whole state, in the form that core/replay/layout.py declares."""

from __future__ import annotations

from core.packing import Writer
from core.replay.layout import FORMAT_1, FORMAT_2, PART, QUEUE, SHAPE, fields_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from core.game import Game
    from core.replay.layout import Layouts


def capture(game: Game, colours: bytes | bytearray | None = None) -> bytes:
    writer = Writer()
    write(game, writer, colours)
    return bytes(writer.buffer)


def write(game: Game, writer: Writer, colours: bytes | bytearray | None = None) -> None:
    """Write the snapshot without allocating. `colours`, if given, replace the well's own."""
    _write_part(game, writer, FORMAT_1)
    _write_part(game, writer, FORMAT_2)
    writer.blob(game.well.colours() if colours is None else colours)


def _write_part(part: Any, writer: Writer, layouts: Layouts) -> None:
    for name in fields_of(part, layouts):
        if not isinstance(name, str):
            kind = name[0]
            continue
        value = getattr(part, name)
        if kind < SHAPE:
            writer.number(value + 0)  # a flag becomes 0 or 1
        elif kind == SHAPE:
            writer.number(value.index)
        elif kind == PART:
            _write_part(value, writer, layouts)
        else:
            _write_list(value, writer, kind == QUEUE)


def _write_list(values: list[int], writer: Writer, whole: bool) -> None:
    used = len(values)
    while used and not whole and not values[used - 1]:  # most of a well is empty
        used -= 1
    writer.number(used)
    for index in range(used):
        writer.number(values[index])
