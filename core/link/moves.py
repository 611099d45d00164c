"""A game as a line carries it: a byte for each press, release, signal and tick. So no byte can ask for much work."""

from __future__ import annotations

from core.controls import CHARGE
from core.link import FIRST_SIGNAL, FOUL, TICK
from core.modes.match import MOST_ROWS, WIN, rows_owed
from core.recorder import RELEASE, Recorder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.game import Game
    from core.link.line import Line

_MOST_A_TICK = 8  # bytes that are played
_BACKLOG = 6  # bytes, beyond which the rival's game runs at twice the speed to catch up
_PATIENCE_TICKS = 30 * 60  # that a rival's clock may be out by, or that it may leave garbage or the win untaken


class Sender(Recorder):
    """Records this end's game, and puts it on the line. That goes on when the buffer is full."""

    def __init__(self, game: Game, buffer: memoryview, line: Line) -> None:
        super().__init__(game, buffer)
        self._line = line
        self._sent_ticks = 0

    def press(self, control: int) -> None:
        if not self.game.over and not self._line.is_crowded():
            self._put(control)
            Recorder.press(self, control)

    def release(self, control: int) -> None:
        if not self.game.over and self.game.controls.held >> control & 1:
            self._put(RELEASE + control)
            Recorder.release(self, control)

    def signal(self, signal: int) -> None:
        if not self.game.over:
            self._put(FIRST_SIGNAL + signal)
            Recorder.signal(self, signal)

    def send_ticks(self) -> None:
        while self._sent_ticks < self.game.ticks:
            self._sent_ticks += 1
            self._line.put(TICK)

    def _put(self, byte: int) -> None:
        self.send_ticks()
        self._line.put(byte)


class Follower(Recorder):
    """Plays the far end's game from the line, and records it. What no honest rival sends is a FOUL."""

    def __init__(self, game: Game, buffer: memoryview, line: Line, own_game: Game) -> None:
        super().__init__(game, buffer)
        self._line, self._own_game = line, own_game
        self._overdue_ticks = 0

    def follow(self) -> None:
        """A tick's worth, up to a lock. What follows the end of its game is left unread."""
        game, line = self.game, self._line
        last_tick, pieces = game.ticks + 1 + (line.unread > _BACKLOG), game.pieces
        for _ in range(_MOST_A_TICK):
            if not line.unread or game.over or game.ticks == last_tick or game.pieces != pieces or line.state == FOUL:
                break
            byte = line.take()
            if byte == TICK:
                game.tick()
            elif byte < RELEASE:
                self.press(byte)
            elif byte < TICK:
                self.release(byte - RELEASE)
            elif self._may_signal(byte - FIRST_SIGNAL):
                self.signal(byte - FIRST_SIGNAL)
            else:
                line.state = FOUL
        own = self._own_game
        if game.over or not (own.over or rows_owed(game)):
            self._overdue_ticks = 0
        elif not line.state and not line.paused:
            self._overdue_ticks += 1
        if self._overdue_ticks > _PATIENCE_TICKS or abs(own.ticks - game.ticks) > _PATIENCE_TICKS:
            line.state = FOUL

    def _may_signal(self, signal: int) -> bool:
        if signal == WIN:
            return self._own_game.over
        return signal == CHARGE or 0 < signal - WIN <= min(MOST_ROWS, rows_owed(self.game))
