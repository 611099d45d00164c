"""Records a game's inputs for its replay. Each takes one byte: what it was, and the ticks since the last."""

from __future__ import annotations

from core.controls import SOFT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.game import Game

# An event's high four bits are a control, RELEASE + a control, SIGNAL or WAIT.
RELEASE = 8
SIGNAL = 11  # the next byte is the signal
WAIT = 15  # its low bits n stand for 16 (n + 1) ticks
MAX_EVENTS = 1 << 20
MAX_TICKS = 12 * 60 * 60 * 60


class Recorder:
    """Passes inputs on to a game, and records them in `buffer` until it is full.

    `origin` is the game's snapshot, if recording starts in the middle of it.
    """

    def __init__(self, game: Game, buffer: bytearray | memoryview, origin: bytes = b"") -> None:
        self.game = game
        self.buffer = buffer
        self.origin = origin
        self.size = 0
        self.rival: Recorder | None = None  # in a match, the other side's recorder
        self._full = False
        self._noted_ticks = game.ticks

    def outgrown(self) -> bool:
        return self._full or self.game.ticks > MAX_TICKS or (self.rival is not None and self.rival.outgrown())

    def press(self, control: int) -> None:
        if not self.game.over:
            self._note(control)
            self.game.press(control)

    def release(self, control: int) -> None:
        if self.game.controls.held >> control & 1 and (not self.game.over or self.game.mode.can_undo()):
            self._note(RELEASE + control)
            self.game.release(control)

    def signal(self, signal: int) -> None:
        self._note(SIGNAL)
        self._write(signal)
        self.game.signal(signal)

    def release_all(self) -> None:
        for control in range(SOFT + 1):
            self.release(control)

    def _note(self, code: int) -> None:
        gap = self.game.ticks - self._noted_ticks
        self._noted_ticks += gap
        while gap > 15:
            sixteens = min(gap >> 4, 16)
            self._write(WAIT << 4 | sixteens - 1)
            gap -= sixteens << 4
        self._write(code << 4 | gap)

    def _write(self, event: int) -> None:
        if self.size < len(self.buffer):
            self.buffer[self.size] = event
            self.size += 1
        else:
            self._full = True
