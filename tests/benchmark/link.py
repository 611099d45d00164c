"""A linked match on the emulated Pico. A bot on the desktop plays the far end, and the cable damages 1% of bytes."""

import random
from itertools import cycle
from statistics import median

from core import link
from core.app import screens
from core.bot.player import Bot
from core.link.connection import Connection
from tests.benchmark.emulated import WellWatcher, _allocated, _steer
from tests.core.link.wires import End, spoilt
from tests.helpers import Player, game_after
from tests.rig.handheld import at_title, kind_of, screen_of, used_flash
from tests.rig.heap import Heap

_TICK_MS = 1000 / 60


class _FarEnd:
    """It takes over `pico.run`, so that it plays for as long as the board does."""

    def __init__(self, pico):
        self.player, self._end, self._chance = Player(), End(), random.Random(1)
        self.player.app.open(screens.link_lobby, Connection(self._end, 1), None, True)
        self._pico, self._run, self._due, self._bot = pico, pico.run, pico.now, None
        pico.run = self.run

    def run(self, ms):
        pico, start, awake = self._pico, self._pico.now, 0.0
        while pico.now < start + ms:
            if pico.now >= self._due:
                self._due += _TICK_MS
                self._tick()
            before = pico.now
            awake += self._run(max(0.01, min(self._due, start + ms) - before)) * (pico.now - before)
        return awake / ms if ms else 0.0

    def _tick(self):
        pico, screen = self._pico, self.player.screen
        self._end.deliver(spoilt(pico.cable_out, 0.01, self._chance))
        pico.cable_out.clear()
        if hasattr(screen, "recorder") and not screen.countdown:
            self._bot = self._bot or Bot(screen.game, pace=4, recorder=screen.recorder)
            self._bot.play()
        self.player.wait(1)
        pico._send(cable=list(spoilt(self._end.sent, 0.01, self._chance)))
        self._end.sent.clear()


def _is_playing(screen):
    return kind_of(screen) == "LinkPlay" and not screen["countdown"]


def cable(image):
    with at_title(used_flash(image), WellWatcher(game_after(mode="versus"))) as pico:
        yield "Core awake at the title, with no cable, %", 100 * pico.run(2000), 10
        assert link.BEACON in pico.cable_out
        pico.cable_out.clear()
        far = _FarEnd(pico)
        pico.run(1500)
        pico.tap("start", 30, 2500)
        # A run of damaged frames can pause the match, which then counts down again.
        assert pico.run_until(lambda: _is_playing(screen_of(pico)), 5000, 100)
        sides = cycle(("left", "right"))
        while screen_of(pico)["game"]["piece"]["shape"]["kind"] != "T":  # the piece that is timed alone
            for button in [next(sides)] * 4 + ["up"]:
                pico.tap(button, 20, 20)
        times = _steer(pico, 100, random.Random(1))
        yield "Shift or turn in a linked match, median of 100, ms", median(times), 4.5
        yield "The same, the 95th of the 100, ms", sorted(times)[94], None
        yield "The same, worst, ms", max(times), 7
        pico.run(1000)
        yield "Core awake, hands off, %", 100 * pico.run(2000), None

        def play():
            pico.run_until(lambda: far.player.screen.rival.game.mode.incoming, 30_000, 100)
            for button in ("left", "a", "up", "right", "up"):
                pico.tap(button, 40, 200)

        yield "Heap allocated while garbage arrives and rises, bytes", _allocated(pico, play), 0
        assert far.player.screen.rival.game.mode.taken
        yield "Free heap in the match, kB", Heap(pico).free / 1000, -30
        pico.tap("start", 30, 1500)
        yield "Core awake in its pause, %", 100 * pico.run(2000), 10


PARTS = (cable,)
