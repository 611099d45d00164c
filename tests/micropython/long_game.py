"""Run by MicroPython: the bot clears 1,500 lines. Prints lines, free heap and microseconds a piece at each 150."""

import gc
import time

from core.bot.player import Bot
from core.catalog import Setup
from core.game import Game

game = Game(Setup(mode="zen"))
game.begin()
bot = Bot(game, slices=1)
for goal in range(150, 1501, 150):
    pieces, began = game.pieces, time.ticks_us()
    while game.lines < goal:
        bot.tick()
    each = time.ticks_diff(time.ticks_us(), began) // (game.pieces - pieces)
    gc.collect()
    print(game.lines, gc.mem_free(), each)
