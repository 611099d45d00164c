"""A match against the player at the other end of a connection."""

from __future__ import annotations

from core.app import screens
from core.app.app import AWAKE
from core.app.screens.match import MatchPlay
from core.link.moves import LocalGame, RemoteGame
from core.modes.match import new_side
from core.words import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.app.app import App
    from core.catalog import Setup
    from core.link.connection import Connection
    from core.saves.result import Result


class LinkPlay(MatchPlay):
    """The screen that plays both games: ours from the buttons, and the rival's from the connection."""

    recorder: LocalGame
    rival: RemoteGame

    def __init__(self, app: App, connection: Connection, setup: Setup, rival_setup: Setup) -> None:
        host = app.host
        buffer = memoryview(host.replay_buffer)
        half = len(buffer) // 2
        game = new_side(setup, host.make_well)
        rival = RemoteGame(new_side(rival_setup, host.make_well), buffer[half:], connection, game)
        super().__init__(app, LocalGame(game, buffer[:half], connection), rival)
        self.connection = connection
        self.rival_name = say("link-two")
        self.caption = say("link-wins", connection.wins, connection.losses)

    def count_in(self, short: bool = False) -> None:
        MatchPlay.count_in(self, short)
        self.app.idle_ticks, self.app.power = 0, AWAKE  # the display may have dimmed while we waited for the rival

    def play_rival(self) -> None:
        pieces = self.rival.game.pieces
        self.rival.follow()
        # After a lock the connection waits for the next tick, so that a press isn't kept waiting for both.
        if pieces == self.rival.game.pieces:
            self.connection.tick()

    def tick(self) -> None:
        if self.countdown:
            self.play_rival()
        MatchPlay.tick(self)
        self.recorder.send_ticks()
        if self.connection.state and not self.is_decided():
            self.keep()
            self.app.open(screens.link_pause_menu, self)

    def is_decided(self) -> bool:
        return self.game.over and self.rival.game.over

    def verdict(self) -> str:
        """The id, in english.txt, of the words for the result."""
        if self.game.won:
            return "you-win"
        return "you-lose" if self.rival.game.won else "link-draw" if self.is_decided() else "link-no-result"

    def interrupt(self) -> None:
        if not self.game.over:
            self.keep()
            self.connection.pause(True)
            self.app.open(screens.link_pause_menu, self)

    def restart(self) -> None:
        self.interrupt()

    def keep(self) -> None:
        self.recorder.release_all()

    def finish(self) -> tuple[Result, int]:
        if not self.outcome:
            self.connection.wins += self.game.won
            self.connection.losses += self.rival.game.won
        return MatchPlay.finish(self)

    def show_results(self) -> None:
        self.app.open(screens.link_lobby, self.connection, self)
