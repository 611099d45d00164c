"""Run by MicroPython: plays each replay named, drawing it too, and prints the end state and the picture."""

import binascii
import gc
import sys

import micropython

from core.app.app import App
from core.app.host import Host
from core.app.stage import Stage
from core.picture.canvas import Canvas
from core.picture.painter import Painter
from core.replay.decoding import from_line
from core.replay.playback import Playback
from core.replay.snapshot import capture
from core.saves.journal import Store


def play(line, locked):
    playback = Playback(from_line(line))
    game = playback.game
    app = App(Host(Store(), lambda: 1, 0))
    stage = app.screen = Stage(app, game)
    canvas = Canvas(True, lambda memory, left, right, top, bottom: None)
    painter = Painter(app, canvas)
    painter.paint_all()
    gc.collect()
    if locked:
        micropython.heap_lock()  # any allocation now raises MemoryError
    while not playback.done:
        playback.step()
        stage.narrate()
        if not game.over:
            painter.paint_all()
    if locked:
        micropython.heap_unlock()
    return binascii.hexlify(capture(game)).decode(), binascii.crc32(canvas.memory)


if __name__ == "__main__":
    with open(sys.argv[1]) as file:
        print(*play(file.read(), "finesse" not in sys.argv[1]))  # finesse builds its advice when it refuses a piece
