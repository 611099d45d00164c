"""Two emulated handhelds and a cable."""

import random
from contextlib import ExitStack, contextmanager, suppress

from tests.core.link.wires import spoilt
from tests.rig.handheld import at_title, expect_no_crash, kind_of, screen_of
from tests.rig.pico import run_linked


class Linked:
    def __init__(self, one, other, damage):
        self.picos, self.damage, self.plugged = (one, other), damage, True
        self._chance = random.Random(1)

    def run(self, ms):
        run_linked(*self.picos, ms, lambda data: spoilt(data, self.damage, self._chance) * self.plugged)
        for pico in self.picos:
            expect_no_crash(pico)

    def tap(self, button, *sides, ms=30):
        for side in sides:
            self.picos[side].press(button)
        self.run(ms)
        for side in sides:
            self.picos[side].release(button)
        self.run(ms)

    def screens(self):
        for _ in range(5):
            with suppress(AssertionError):  # a heap can't be read in the middle of a collection
                return [screen_of(pico) for pico in self.picos]
            self.run(20)
        return [screen_of(pico) for pico in self.picos]

    def until(self, done, limit_ms=8000):
        """Until both screens satisfy `done`."""
        for _ in range(limit_ms // 200):
            self.run(200)
            if all(map(done, self.screens())):
                return
        raise AssertionError(f"not within {limit_ms} ms: {[kind_of(screen) for screen in self.screens()]}")

    def until_kind(self, kind, limit_ms=8000):
        self.until(lambda screen: kind_of(screen) == kind, limit_ms)
        self.run(300)  # it is drawn

    def until_playing(self):
        self.until(lambda screen: kind_of(screen) == "LinkPlay" and not screen["countdown"], 12_000)

    def start(self):
        """From both titles to a match under way."""
        self.run(900)
        self.tap("start", 0)
        self.run(400)
        self.tap("start", 1)
        self.until_playing()


@contextmanager
def linked(flash, other_flash=None, damage=0.0):
    with ExitStack() as boards:
        picos = [boards.enter_context(at_title(each)) for each in (flash, other_flash or flash)]
        for pico in picos:
            pico.cable_out.clear()
        yield Linked(*picos, damage)
