"""A match against the far end of a line."""

from __future__ import annotations

from core.app import screens
from core.app.app import AWAKE
from core.app.screens.match import MatchPlay
from core.link.moves import Follower, Sender
from core.modes.match import new_side
from core.words import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.app.app import App
    from core.catalog import Setup
    from core.link.line import Line
    from core.saves.scores import Result


class LinkPlay(MatchPlay):
    recorder: Sender
    rival: Follower

    def __init__(self, app: App, line: Line, setup: Setup, rival_setup: Setup) -> None:
        host = app.host
        buffer = memoryview(host.replay_buffer)
        half = len(buffer) // 2
        game = new_side(setup, host.make_well)
        rival = Follower(new_side(rival_setup, host.make_well), buffer[half:], line, game)
        super().__init__(app, Sender(game, buffer[:half], line), rival)
        self.line = line
        self.rival_name = say("link-two")
        self.caption = say("link-wins", line.wins, line.losses)

    def count_in(self, short: bool = False) -> None:
        MatchPlay.count_in(self, short)
        self.app.idle_ticks, self.app.power = 0, AWAKE  # it may be the rival who ends a long wait

    def play_rival(self) -> None:
        pieces = self.rival.game.pieces
        self.rival.follow()
        if pieces == self.rival.game.pieces:  # a lock is work enough for one tick: a press may be waiting
            self.line.tick()

    def tick(self) -> None:
        if self.countdown:
            self.play_rival()
        MatchPlay.tick(self)
        self.recorder.send_ticks()
        if self.line.state and not self.is_decided():
            self.keep()
            self.app.open(screens.LINK_PAUSE, self)

    def is_decided(self) -> bool:
        return self.game.over and self.rival.game.over

    def verdict(self) -> str:
        """The id of its words."""
        if self.game.won:
            return "you-win"
        return "you-lose" if self.rival.game.won else "link-draw" if self.is_decided() else "link-no-result"

    def interrupt(self) -> None:
        if not self.game.over:
            self.keep()
            self.line.pause(True)
            self.app.open(screens.LINK_PAUSE, self)

    def restart(self) -> None:
        self.interrupt()

    def keep(self) -> None:
        self.recorder.release_all()

    def finish(self) -> tuple[Result, int]:
        if not self.outcome:
            self.line.wins += self.game.won
            self.line.losses += self.rival.game.won
        return MatchPlay.finish(self)

    def show_results(self) -> None:
        self.app.open(screens.LINK, self.line, self)
