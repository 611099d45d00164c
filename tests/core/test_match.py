"""A match between two recorded games, with no wire."""

from core.app.screens.match import MatchPlay
from core.bot.player import Bot
from core.catalog import Setup
from core.modes.match import new_side, referee
from core.recorder import Recorder
from core.replay.playback import Playback
from core.replay.snapshot import capture
from tests.helpers import Player


class AgainstBot(MatchPlay):
    def __init__(self, app):
        sides = [Recorder(new_side(Setup(mode="match", seed=5)), bytearray(9000)) for _ in range(2)]
        super().__init__(app, *sides)
        self.bot = Bot(self.rival.game, pace=1, ambition=12, recorder=self.rival)

    def play_rival(self):
        referee(self.rival)
        self.bot.tick()


def test_garbage_crosses_and_the_replay_plays_both_sides_with_no_bot():
    player = Player()
    player.app.show(match := AgainstBot(player.app))
    while not match.game.over:
        player.wait(1)
    player.wait(2)
    rival = match.rival.game
    assert rival.won and not match.game.won
    assert match.game.mode.taken == rival.mode.sent > 0

    playback = Playback(player.host.replays[0])
    playback.finish()
    assert [capture(playback.game), capture(playback.game.mode.rival)] == [capture(match.game), capture(rival)]
