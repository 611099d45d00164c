"""A board's code.py: the game, with a spare pin that asks about the heap.

Grounding GP22 collects garbage and then stops the collector, so that no allocation can hide.
Letting go prints what was free, what has been allocated since, and the game's count of pieces.
"""

import gc

import board
import digitalio

from firmware.loop import Loop
from firmware.main import main


def run(loop):
    pin = digitalio.DigitalInOut(board.GP22)
    pin.switch_to_input(digitalio.Pull.UP)
    while True:
        while pin.value:
            loop.step()
        gc.collect()
        free = gc.mem_free()
        gc.disable()
        before = gc.mem_alloc()
        while not pin.value:
            loop.step()
        allocated = gc.mem_alloc() - before
        gc.enable()
        print("heap", free, allocated, pieces(loop))


def pieces(loop):
    """Apart from `run`, whose stack would keep the screen, and all that it holds, from being collected."""
    screen = loop._app.screen
    return screen.game.pieces if hasattr(screen, "game") else 0


Loop.run = run
main()
