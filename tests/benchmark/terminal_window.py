"""The terminal in a large window, where it draws the most."""

import os
import tempfile


def window():
    from tests.sim.terminal import Terminal

    def session(seconds, *arguments, size):
        before = os.times()
        with (
            tempfile.TemporaryDirectory() as home,
            Terminal(*arguments, size=size, POCKETMINO_HOME=home, COLORTERM="truecolor") as game,
        ):
            game.until("TIME")
            game.read(1)
            for key in ("aaaa dddd xaa xdd a " * seconds)[: 5 * seconds]:
                game.send(key)
                game.read(0.2)
        after = os.times()
        return after.children_user + after.children_system - before.children_user - before.children_system

    for mode in ("zen", "versus-easy"):
        long, short = (session(seconds, "--mode", mode, "--seed", 1, size=(200, 60)) for seconds in (21, 1))
        yield f"Terminal at 200x60, {mode}: share of a core at five keys a second, %", 100 * (long - short) / 20, 5


PARTS = (window,)
