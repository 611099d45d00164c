"""Answers a press with I2C transfers that were made ready before it came.

Drawing a move takes as long as sending it. So while the piece is still, each likely move is drawn onto a
tape instead of the wire, and undrawn. A press then only plays the tape, in which a window is one transfer.
"""

from __future__ import annotations

from core.picture.canvas import FIRST_BYTE
from core.picture.well_view import pose
from core.piece import Piece

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.game import Game
    from core.picture.canvas import Canvas
    from core.picture.well_view import WellView
    from firmware.parts.display import Display

_MOVES = 4  # left, right, clockwise, anticlockwise
_SHIFTS = 2  # all that are rehearsed after a fall: a turn takes twice as long, and a press may come meanwhile
_TAPE_BYTES = 160  # a turn of the I, with its ghost, takes about 140
_STILL_TICKS = 2  # a piece that moves more often than this isn't worth it
_NO_POSE, _OVERFLOWED = -2, -1


def _discard(memory: bytearray, left: int, right: int, top: int, bottom: int) -> None:
    """A sender with no wire."""


class Rehearsal:
    """On a tape each transfer follows a byte that says where it ends, and a 0 in that place ends the tape."""

    def __init__(self, display: Display, canvas: Canvas, game: Game, view: WellView) -> None:
        self._display, self._canvas, self._game, self._well = display, canvas, game, view
        self._double = Piece(game.rules, game.well)  # moves by the real rules, kicks and all
        self._tapes = [bytearray(_TAPE_BYTES) for _ in range(_MOVES)]
        self._poses = [_NO_POSE] * _MOVES  # that each tape leads to
        self._recorder = self._record  # binding a method allocates
        self._end = self._pages = self._moved_at = 0
        self._presses = -1
        self.left_to_do = self._moves = 0
        self.disturbed = False  # something else has been drawn since the tapes were made
        view.rehearsal = self
        self.perform(pose(game.piece))

    def perform(self, new_pose: int) -> None:
        """Show the piece where it now is."""
        canvas, poses = self._canvas, self._poses
        send = canvas.send
        if new_pose in poses:
            self._display.play(self._tapes[poses.index(new_pose)])
            if not self.disturbed:  # a stale tape still shows the move at once, and sending it afresh mends the rest
                canvas.send = _discard
        self._well.show_piece(self._game.piece)
        canvas.send = send
        for move in range(_MOVES):
            poses[move] = _NO_POSE
        game = self._game
        self._moves = _SHIFTS if game.presses == self._presses else _MOVES
        self._presses = game.presses
        self.left_to_do = self._moves if game.piece.in_play else 0
        self._moved_at = game.ticks

    def prepare(self) -> bool:
        """Rehearse one more move. False if it is too soon."""
        canvas, piece, double = self._canvas, self._game.piece, self._double
        if 0 <= self._game.ticks - self._moved_at < _STILL_TICKS or canvas.unsent:
            return False
        move = self._moves - self.left_to_do
        if not move:
            self.disturbed = False
        double.period = piece.period
        double.enter(piece.shape, piece.x, piece.y)
        if double.shift(2 * move - 1) if move < 2 else double.turn(2 * move - 3):
            self._end, self._pages = 0, -1
            send, canvas.send = canvas.send, self._recorder
            self._well.show_piece(double)
            canvas.send = _discard
            self._well.show_piece(piece)
            canvas.send = send
            if self._end != _OVERFLOWED:
                self._tapes[move][self._end] = 0
                self._poses[move] = pose(double)
        self.left_to_do -= 1
        return True

    def _record(self, memory: bytearray, left: int, right: int, top: int, bottom: int) -> None:
        tape, start = self._tapes[self._moves - self.left_to_do], self._end
        if start == _OVERFLOWED or start + 11 + (right - left + 1) * (bottom - top + 1) > _TAPE_BYTES:
            self._end = _OVERFLOWED
            return
        tape[start + 1], tape[start + 2] = 0x00, 0x21
        tape[start + 3], tape[start + 4] = left, right
        at = start + 5
        if self._pages != top << 3 | bottom:  # a filled window leaves the chip at its first page again
            self._pages = top << 3 | bottom
            tape[at] = 0x22
            tape[at + 1], tape[at + 2] = top, bottom
            at += 3
        tape[start] = at
        start, at = at, at + 1
        tape[at] = 0x40
        for page in range(top, bottom + 1):
            first = FIRST_BYTE + (page << 7)
            for column in range(first + left, first + right + 1):
                at += 1
                tape[at] = memory[column]
        tape[start] = self._end = at + 1
