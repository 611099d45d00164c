"""Sends a game's inputs over a connection, and plays the rival's game from theirs.

Each press, release, signal and tick is one byte, so no byte that a peer sends can cause much work.
"""

from __future__ import annotations

from core.controls import CHARGE
from core.link import FIRST_SIGNAL, FOUL, TICK
from core.modes.match import MOST_ROWS, WIN, rows_owed
from core.recorder import RELEASE, Recorder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.game import Game
    from core.link.connection import Connection

_MOST_BYTES_A_TICK = 8
_BACKLOG = 6  # with more unread bytes than this, the rival's game runs at twice the speed to catch up
_TIMEOUT_TICKS = 30 * 60  # how far a rival's clock may stray, and how long it may leave garbage or a win untaken


class LocalGame(Recorder):
    """Records this end's game and sends its inputs. The sending goes on even when the replay's buffer is full."""

    def __init__(self, game: Game, buffer: memoryview, connection: Connection) -> None:
        super().__init__(game, buffer)
        self._connection = connection
        self._sent_ticks = 0

    def press(self, control: int) -> None:
        if not self.game.over and not self._connection.is_crowded():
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
        """Send a TICK for each tick that the game has made since the last call."""
        while self._sent_ticks < self.game.ticks:
            self._sent_ticks += 1
            self._connection.put(TICK)

    def _put(self, byte: int) -> None:
        self.send_ticks()
        self._connection.put(byte)


class RemoteGame(Recorder):
    """Plays and records the rival's game from the inputs that arrive. An input that breaks the rules is a FOUL."""

    def __init__(self, game: Game, buffer: memoryview, connection: Connection, own_game: Game) -> None:
        super().__init__(game, buffer)
        self._connection, self._own_game = connection, own_game
        self._overdue_ticks = 0

    def follow(self) -> None:
        """Play one tick, or two to catch up, and stop early at a lock. Bytes after the game's end are left unread."""
        game, connection = self.game, self._connection
        last_tick, pieces = game.ticks + 1 + (connection.unread > _BACKLOG), game.pieces
        for _ in range(_MOST_BYTES_A_TICK):
            has_done_enough = game.ticks == last_tick or game.pieces != pieces
            if has_done_enough or not connection.unread or game.over or connection.state == FOUL:
                break
            byte = connection.take()
            if byte == TICK:
                game.tick()
            elif byte < RELEASE:
                self.press(byte)
            elif byte < TICK:
                self.release(byte - RELEASE)
            elif self._may_signal(byte - FIRST_SIGNAL):
                self.signal(byte - FIRST_SIGNAL)
            else:
                connection.state = FOUL
        # The rival must take the garbage or the win that is due to it, and keep its clock near ours.
        own = self._own_game
        if game.over or not (own.over or rows_owed(game)):
            self._overdue_ticks = 0
        elif not connection.state and not connection.paused:
            self._overdue_ticks += 1
        if self._overdue_ticks > _TIMEOUT_TICKS or abs(own.ticks - game.ticks) > _TIMEOUT_TICKS:
            connection.state = FOUL

    def _may_signal(self, signal: int) -> bool:
        if signal == WIN:
            return self._own_game.over
        return signal == CHARGE or WIN < signal <= WIN + min(MOST_ROWS, rows_owed(self.game))
