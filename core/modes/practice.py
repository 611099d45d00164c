"""Play with undo, no goal, and no gravity unless it is chosen."""

from __future__ import annotations

from core.controls import REDO, UNDO
from core.gauges import LINES, PIECES, SCORE
from core.modes import Mode
from core.packing import Reader, Writer
from core.replay import restoring, snapshot

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from core.game import Game

_BYTES_A_ROW = 2  # enough for 13 columns
_OTHER_BYTES = 72  # a buffer grows if it has to, but Modern's highest stack needs only 66


class _Practice(Mode):
    """Keeps a snapshot of the start of each piece in `_turns`, for undo.

    With the setting `undo_depth`, that list is a ring of preallocated buffers, so that a board allocates nothing in
    play. With the setting `hole`, it began in a match, and garbage is on its way.
    """

    gauges = (SCORE, PIECES, LINES)
    levels_rise = False

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._gravity = game.setup.settings.get("gravity", 0)
        self.has_gravity = self._gravity > 0
        depth = game.setup.settings.get("undo_depth", 0)
        size = _OTHER_BYTES + _BYTES_A_ROW * game.rules.height + len(game.well.colours())
        self._is_ring = depth > 0
        self._turns: list[Any] = [bytearray(size) for _ in range(depth + 1 if depth else 0)]
        self._writer = Writer()
        self._newest = -1
        self._count = self._undone = 0
        self._hole = game.setup.settings.get("hole", -1)
        if self._hole >= 0:
            self.layout = "incoming"
        self._pieces = 0  # the count of locked pieces in the newest snapshot

    def period(self, level: int) -> int:
        return self.game.rules.period(self._gravity or level)

    def restored(self) -> None:
        self._count = 0
        if self.game.piece.in_play:
            self.entered()

    def entered(self) -> None:
        self._undone = 0
        self._newest += 1
        if self._is_ring:
            before_clear = self.game.well.before_clear
            for y in range(len(before_clear)):  # its flash is over, and it would double the snapshot's rows
                before_clear[y] = 0
            self._newest %= len(self._turns)
            self._writer.buffer, self._writer.size = self._turns[self._newest], 0
            snapshot.write(self.game, self._writer)
        else:
            from core.replay.long_queue import capture_step

            self._turns[self._newest :] = [capture_step(self.game)]  # bytes, which copies of the game can share
        self._count = min(self._count + 1, len(self._turns))
        self._pieces = self.game.pieces

    def can_undo(self) -> bool:
        return self._count > (self.game.pieces == self._pieces)

    def next_hole(self) -> int:
        return self._hole % self.game.well.width

    def locked(self) -> None:
        game, rows = self.game, self.incoming
        self._undone = 0
        self.incoming = max(0, rows - game.lock.garbage) if game.lock.lines else 0
        if rows and not game.lock.lines and not game.add_garbage(rows, self.next_hole()):
            game.end(False)

    def signalled(self, signal: int) -> None:
        if signal == UNDO and self.can_undo():
            self._go(-(self.game.pieces == self._pieces))  # if the present piece hasn't locked, to the piece before
        elif signal == REDO and self._undone:
            self._go(1)

    def _go(self, turns: int) -> None:
        self._count += turns
        self._undone -= turns
        self._newest = (self._newest + turns) % len(self._turns)
        reader = Reader(bytes(self._turns[self._newest]))
        if self._is_ring:
            restoring.rewind(self.game, reader)
        else:
            from core.replay.long_queue import rewind_to_step

            rewind_to_step(self.game, reader)
        self._pieces = self.game.pieces


MODE = _Practice
