"""A model cable, and two apps at its ends."""

import random
from collections import deque

from core.app import screens
from core.app.screens.play import Play
from core.bot.player import Bot
from core.link.connection import CABLE_FRAME, Connection
from tests.helpers import Player


class End:
    """As much of `busio.UART` as the game uses. What doesn't fit its buffer is lost."""

    def __init__(self, room=128):
        self.sent, self.arrived, self._room = bytearray(), bytearray(), room

    in_waiting = property(lambda self: len(self.arrived))

    def write(self, data):
        self.sent += data

    def read(self, count):
        data = bytes(self.arrived[:count])
        del self.arrived[:count]
        return data or None

    def readinto(self, buffer):
        data = self.read(len(buffer)) or b""
        buffer[: len(data)] = data
        return len(data) or None

    def deliver(self, data):
        self.arrived += data[: self._room - len(self.arrived)]


def spoilt(data, share, chance):
    """That share of the bytes is hit: half of them are dropped, and half replaced."""
    kept = bytearray()
    for byte in data:
        if chance.random() >= share:
            kept.append(byte)
        elif chance.random() < 0.5:
            kept.append(chance.randrange(256))
    return bytes(kept)


class Cable:
    def __init__(self, damage=0.0, delay_ticks=0, seed=0, room=128):
        self.ends = End(room), End(room)
        self.damage, self.chance = damage, random.Random(seed)
        self.carries = [True, True]  # from each end
        self._under_way = [deque([b""] * delay_ticks) for _ in self.ends]

    def carry(self):
        """A tick's worth."""
        for side, end in enumerate(self.ends):
            self._under_way[side].append(spoilt(end.sent, self.damage, self.chance) * self.carries[side])
            end.sent.clear()
            self.ends[1 - side].deliver(self._under_way[side].popleft())


class Pair:
    """Two players who have both chosen LINK."""

    def __init__(self, cable=None, longest=CABLE_FRAME, **host):
        self.cable = cable or Cable()
        self.players = Player(**host), Player(**host)
        self.connections = [Connection(end, side, longest) for side, end in enumerate(self.cable.ends)]
        self._paces, self._bots = (None, None), [None, None]
        for player, connection in zip(self.players, self.connections, strict=True):
            player.host.new_seed = lambda: self.cable.chance.getrandbits(30)
            player.app.open(screens.link_lobby, connection, None, True)

    @property
    def screens(self):
        return [player.screen for player in self.players]

    def hand_to_bots(self, *paces):
        """With None, nobody plays that side."""
        self._paces = paces

    def wait(self, ticks):
        for _ in range(ticks):
            for side, player in enumerate(self.players):
                self._let_bot_play(side, player.screen)
                player.wait(1)
            self.cable.carry()

    def until(self, done, limit=60_000):
        for _ in range(limit):
            if done():
                return
            self.wait(1)
        raise AssertionError(
            f"not within {limit} ticks: {self.screens}, {[connection.state for connection in self.connections]}"
        )

    def playing(self):
        self.until(lambda: all(isinstance(screen, Play) and not screen.countdown for screen in self.screens), 600)
        return self.screens

    def results(self):
        self.until(lambda: all(type(screen).__name__ == "Lobby" for screen in self.screens))
        return [screen.title for screen in self.screens]

    def _let_bot_play(self, side, screen):
        if self._paces[side] and isinstance(screen, Play) and not screen.countdown:
            if not self._bots[side] or self._bots[side].game is not screen.game:
                self._bots[side] = Bot(screen.game, self._paces[side], 4, 12, screen.recorder)
            self._bots[side].play()
