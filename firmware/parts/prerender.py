"""Answers a press with I2C transfers that were prepared before it came.

Drawing a move takes as long as sending it. So while the piece is still, each likely move is drawn, its transfers are
stored in a buffer instead of being sent, and the move is undrawn. A press then only has to send that buffer.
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
_SHIFTS = 2  # all that are prerendered after a fall: a turn takes twice as long, and a press may come meanwhile
BUFFER_BYTES = 160  # a turn of the I, with its ghost, takes about 140
_STILL_TICKS = 2  # a piece that moves more often than this isn't worth it
_NO_POSE, OVERFLOWED = -2, -1


def _discard(memory: bytearray, left: int, right: int, top: int, bottom: int) -> None:
    """Stands in for the display while a move is undrawn, or has been sent already."""


class Prerenderer:
    """Holds a buffer of transfers for each likely move.

    In a buffer, each transfer follows a byte that says where it ends. A 0 in that place ends the buffer.
    """

    def __init__(self, display: Display, canvas: Canvas, game: Game, view: WellView) -> None:
        self._display, self._canvas, self._game, self._well = display, canvas, game, view
        self._probe = Piece(game.rules, game.well)  # moves by the real rules, kicks and all
        self._buffers = [bytearray(BUFFER_BYTES) for _ in range(_MOVES)]
        self._poses = [_NO_POSE] * _MOVES  # where the piece is after each buffer's move
        self._recorder = self._record  # binding a method allocates
        self._end = self._pages = self._moved_at = 0
        self._presses = -1
        self.left_to_do = self._moves = 0
        self.is_stale = False  # something else has been drawn since the buffers were made
        view.prerenderer = self
        self.show(pose(game.piece))

    def show(self, new_pose: int) -> None:
        """Show the piece where it now is."""
        canvas, poses = self._canvas, self._poses
        send = canvas.send
        if new_pose in poses:
            self._display.send_prepared(self._buffers[poses.index(new_pose)])
            if not self.is_stale:  # a stale buffer still shows the move at once, and sending it afresh mends the rest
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
        """Prerender one more move. False if it is too soon."""
        canvas, piece, probe = self._canvas, self._game.piece, self._probe
        if 0 <= self._game.ticks - self._moved_at < _STILL_TICKS or canvas.unsent:
            return False
        move = self._moves - self.left_to_do
        if not move:
            self.is_stale = False
        probe.period = piece.period
        probe.enter(piece.shape, piece.x, piece.y)
        if probe.shift(2 * move - 1) if move < 2 else probe.turn(2 * move - 3):
            self._end, self._pages = 0, -1
            send, canvas.send = canvas.send, self._recorder
            self._well.show_piece(probe)
            canvas.send = _discard
            self._well.show_piece(piece)
            canvas.send = send
            if self._end != OVERFLOWED:
                self._buffers[move][self._end] = 0
                self._poses[move] = pose(probe)
        self.left_to_do -= 1
        return True

    def _record(self, memory: bytearray, left: int, right: int, top: int, bottom: int) -> None:
        buffer, start = self._buffers[self._moves - self.left_to_do], self._end
        if start == OVERFLOWED or start + 11 + (right - left + 1) * (bottom - top + 1) > BUFFER_BYTES:
            self._end = OVERFLOWED
            return
        buffer[start + 1], buffer[start + 2] = 0x00, 0x21
        buffer[start + 3], buffer[start + 4] = left, right
        at = start + 5
        if self._pages != top << 3 | bottom:  # a filled window leaves the chip at its first page again
            self._pages = top << 3 | bottom
            buffer[at] = 0x22
            buffer[at + 1], buffer[at + 2] = top, bottom
            at += 3
        buffer[start] = at
        start, at = at, at + 1
        buffer[at] = 0x40
        for page in range(top, bottom + 1):
            first = FIRST_BYTE + (page << 7)
            for column in range(first + left, first + right + 1):
                at += 1
                buffer[at] = memory[column]
        buffer[start] = self._end = at + 1
