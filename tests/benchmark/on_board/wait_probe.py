"""A board's code.py: the game, noting the longest time for which it works without looking at the buttons.

Grounding GP22 starts the watch, and letting go prints the milliseconds.
"""

import board
import digitalio
from supervisor import ticks_ms

import firmware.main
from firmware.clock import WRAP_MASK
from firmware.loop import Loop


class WatchedButtons:
    def __init__(self, buttons):
        self._buttons = buttons
        self._looked = ticks_ms()
        self.longest = 0

    def poll(self):
        self._note()
        return self._buttons.poll()

    def wait(self, since, ms, nap):
        self._note()
        self._buttons.wait(since, ms, nap)  # which any button ends
        self._looked = ticks_ms()

    def _note(self):
        now = ticks_ms()
        self.longest = max(self.longest, (now - self._looked) & WRAP_MASK)
        self._looked = now


def run(loop):
    pin = digitalio.DigitalInOut(board.GP22)
    pin.switch_to_input(digitalio.Pull.UP)
    watched = loop._buttons = WatchedButtons(loop._buttons)
    while True:
        while pin.value:
            loop.step()
        watched.longest = 0
        while not pin.value:
            loop.step()
        print("wait", watched.longest)


Loop.run = run
firmware.main.NEEDED_BYTES = 1  # the loop's code, which is loaded already, would count against it
firmware.main.main()
