"""Answers a press with transfers that were made ready before it came.

Drawing a move takes as long as sending it over I2C. So while the piece is still, each likely move is
drawn onto a tape instead of the wire, and undrawn. A press then only plays the tape.
"""

from __future__ import annotations

from core.picture.well_view import pose
from core.piece import Piece

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Protocol

    from core.game import Game
    from core.picture.canvas import Canvas
    from core.picture.well_view import WellView

    class Tape(Protocol):
        def rewind(self) -> None: ...

        def record(self, memory: bytearray, left: int, right: int, top: int, bottom: int) -> None: ...

        def play(self) -> bool: ...


_MOVES = 4  # left, right, clockwise, anticlockwise
_STILL_TICKS = 2  # a piece that moves more often than this isn't worth it
_NO_POSE = -2


def _discard(memory: bytearray, left: int, right: int, top: int, bottom: int) -> None:
    """A sender with no wire."""


class Rehearsal:
    def __init__(self, canvas: Canvas, game: Game, well: WellView, new_tape: Callable[[], Tape]) -> None:
        self._canvas, self._game, self._well = canvas, game, well
        self._double = Piece(game.rules, game.well)  # moves by the real rules, kicks and all
        self._tapes = [new_tape() for _ in range(_MOVES)]
        self._recorders = [tape.record for tape in self._tapes]  # binding a method allocates
        self._poses = [_NO_POSE] * _MOVES
        self._moved_at = 0
        self.left_to_do = 0
        self.disturbed = False  # something else has been drawn since the tapes were made

    def perform(self, new_pose: int) -> None:
        """Show the piece where it now is."""
        canvas, poses = self._canvas, self._poses
        send = canvas.send
        # A stale tape still shows the move at once; drawing it for real then mends what lies around it.
        if new_pose in poses and self._tapes[poses.index(new_pose)].play() and not self.disturbed:
            canvas.send = _discard
        self._well.show_piece(self._game.piece)
        canvas.send = send
        for move in range(_MOVES):
            poses[move] = _NO_POSE
        self.left_to_do = _MOVES if self._game.piece.in_play else 0
        self._moved_at = self._game.ticks

    def prepare(self) -> bool:
        """Rehearse one more move. False if it is too soon."""
        canvas, piece, double = self._canvas, self._game.piece, self._double
        if 0 <= self._game.ticks - self._moved_at < _STILL_TICKS or canvas.unsent:
            return False
        move = _MOVES - self.left_to_do
        self.left_to_do -= 1
        if not move:
            self.disturbed = False
        double.period = piece.period
        double.enter(piece.shape, piece.x, piece.y)
        if double.shift(2 * move - 1) if move < 2 else double.turn(2 * move - 3):
            send = canvas.send
            self._tapes[move].rewind()
            canvas.send = self._recorders[move]
            self._well.show_piece(double)
            canvas.send = _discard
            self._well.show_piece(piece)
            canvas.send = send
            self._poses[move] = pose(double)
        return True
