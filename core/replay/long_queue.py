"""A step of undo on the desktop, where a practice may have a queue of thousands.

A step holds only the queue's head, and the length of its tail. The tail is still in the game's queue at the steps
before and after, so it is never copied.
"""

from __future__ import annotations

from core.packing import Reader, Writer
from core.replay import restoring, snapshot

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.game import Game

_TAKEN_A_STEP = 2  # at most: the first hold takes a piece, and so does the next spawn


def capture_step(game: Game) -> bytes:
    queue, writer = game.queue, Writer()
    game.queue = queue[: game.rules.previews + _TAKEN_A_STEP]
    snapshot.write(game, writer)
    writer.number(len(queue) - len(game.queue))
    game.queue = queue
    return bytes(writer.buffer)


def rewind_to_step(game: Game, reader: Reader) -> None:
    queue, game.queue = game.queue, []
    restoring.rewind(game, reader)
    queue[: len(queue) - reader.number()] = game.queue
    game.queue = queue
