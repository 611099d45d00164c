"""Measurements of the SPI displays, on the emulated RP2040: each kind on a Pico, and the MacroPad."""

import random
from contextlib import contextmanager
from functools import partial
from statistics import median

from core.picture.colour.well import ColouredWell
from core.replay.playback import Playback
from tests.benchmark.emulated import _allocated, _longest_wait, _steer
from tests.benchmark.scenes import on_board, on_high_stack
from tests.helpers import game_after
from tests.rig.full_store import full_nvm, full_store
from tests.rig.handheld import choose, kept_game, switched_on, with_game
from tests.rig.heap import Heap
from tests.rig.images import MACROPAD, with_nvm
from tests.rig.panels import PANELS, with_panel
from tests.rig.tour import Log, tour
from tests.rig.ways import plan

_COUNTDOWN_MS = 1200
_SCAN_MS = 1


@contextmanager
def playing(image, preset, game, **files):
    """A board that has just counted in to this game, with full saves."""
    shades = random.Random(1).randbytes(len(ColouredWell(game).colours()))
    game.well.colours = lambda: shades  # no two rows alike, so a clear redraws nearly every cell
    with switched_on(image, preset, lambda flash: with_game(flash, game, full_store(paused=False)), **files) as pico:
        choose(pico)
        pico.run(_COUNTDOWN_MS)
        yield pico


def _presses(image, preset, goal):
    jitter = random.Random(1)
    with playing(image, preset, game_after(queue="T")) as pico:
        yield f"{preset}: shift or turn in an empty well, median of 50, ms", median(_steer(pico, 50, jitter)), goal
    with playing(image, preset, on_high_stack("L")) as pico:
        times = _steer(pico, 50, jitter)
        yield "On a high stack, median of 50, ms", median(times), goal
        yield "The same, worst, ms", max(times), None

        def play():
            _steer(pico, 8, jitter)
            pico.tap("up", 40, 300)

        yield "Heap allocated by 8 shifts and turns and a hard drop, bytes", _allocated(pico, play), 0


def colour(image):
    field = "#..##..#.. ##.###.#.. " + "#########. " * 10
    for preset in ("pico-lcd-1.3", "pico-lcd-1.14"):
        yield from _presses(image, preset, 6)
        game = game_after("cw right right right right", field, queue="I")
        with playing(image, preset, game, **on_board("wait_probe")) as pico:
            longest = _longest_wait(pico, lambda: pico.tap("up", 40, 1500))
            pico.tap("start", 40, 1000)
            assert Playback(kept_game(pico.flash())).game.fours == 1
        yield "Longest wait of a press in a four-line clear, ms", longest + _SCAN_MS, 17
        with playing(image, preset, game_after(mode="versus-hard")) as pico:
            yield "By 10 s of the hard rival, bytes allocated", _allocated(pico, lambda: pico.run(10_000)), 0
            yield "Free heap in Versus, kB", Heap(pico).free / 1000, -30


def panels(image):
    for name in PANELS:
        for place, game in (("in an empty well", game_after(queue="T")), ("on a high stack", on_high_stack("L"))):
            with with_panel(image, name, partial(with_game, game=game, store=full_store(paused=False))) as pico:
                choose(pico)
                pico.run(_COUNTDOWN_MS)
                times = _steer(pico, 50, random.Random(1))
                yield f"{name}: shift or turn {place}, median of 50, ms", median(times), 5
                yield "The same, worst, ms", max(times), None
                free = Heap(pico).free
        yield "Free heap there, kB", free / 1000, -30


def colour_heap(image):
    with switched_on(image, "pico-lcd-1.3", lambda flash: with_nvm(flash, full_nvm())) as pico:
        log = Log(pico)
        tour(pico, plan(full_nvm()), log.visit)
    least, slowest = min(log.stops, key=lambda stop: stop.free), max(log.stops, key=lambda stop: stop.wait_ms)
    yield f"At 240x240, least free heap at {len(log.stops)} stops ({least.name}), kB", least.free / 1000, -30
    yield f"Longest wait for a screen ({slowest.name}), ms", slowest.wait_ms, 300


def macropad():
    """On its own image, and so emulated though it takes none."""
    yield from _presses(MACROPAD, "macropad", 4)
    with playing(MACROPAD, "macropad", game_after(mode="versus-hard")) as pico:
        yield "Free heap in Versus, kB", Heap(pico).free / 1000, -30


PARTS = (colour, panels, colour_heap, macropad)
