"""A step of undo on the desktop, where a practice may have a queue of thousands."""

from __future__ import annotations

from core.packing import Writer
from core.replay import snapshot

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.game import Game


def capture_with_queue(game: Game) -> bytes:
    """A snapshot with only the pieces that are shown, then the rest as a blob, which is quicker to pack and unpack."""
    queue, shown = game.queue, game.rules.previews
    rest = bytes(queue[shown:])
    del queue[shown:]
    writer = Writer()
    snapshot.write(game, writer)
    writer.blob(rest)
    queue.extend(rest)
    return bytes(writer.buffer)
