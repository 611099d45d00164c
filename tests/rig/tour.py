"""A tour of every screen, and of every game in the catalog with its replay."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

from core.app.screens.title import DEMO_AFTER_TICKS
from core.words import say
from tests.rig.handheld import READY, expect_no_crash, kept_game, screen_of, settle
from tests.rig.heap import Heap
from tests.rig.ways import DEEPEST, IDLE

_MOVES = "left left up a right right up hold b down up".split()
_STEP_MS = 4
_BACK = "the way back"
_TRAINER = re.compile("practice|puzzle|custom", re.IGNORECASE)


class Visitor:
    """Finds its way on the board by reading its menus. It calls `visit(name, wait_ms)` on each screen."""

    def __init__(self, pico, visit=lambda name, wait_ms: None):
        self.pico, self._visit = pico, visit
        self._look()

    def _look(self):
        self.screen = screen_of(self.pico).attributes()
        self.labels = [item["label"] for item in self.screen["items"].items()] if "items" in self.screen else []

    def _open(self, button):
        """Tap a button. Returns the time to the display's last change before the board next naps or compacts."""
        pico = self.pico
        pressed, seen = pico.now, len(pico.changes)
        pico.tap(button, 20, 0)
        pico.run_until(lambda: len(pico.changes) > seen, 8000, _STEP_MS)
        written = pico.flash_steps[-1:]
        pico.run_until(lambda: pico.run(_STEP_MS) < 1 or pico.flash_steps[-1:] != written, 12_000, 0)
        erased = min((at for at, kind, _ in pico.flash_steps if kind == "erase" and at > pressed), default=pico.now)
        drawn = max(at for at, _ in pico.changes[-500:] if at <= erased)
        settle(pico)
        return drawn - pressed

    def take(self, step, name=None):
        pico = self.pico
        if step == IDLE:
            pico.run(DEMO_AFTER_TICKS * 1000 / 60 + 4000)
            self._look()
            assert "game" in self.screen, "the demonstration hasn't begun"
            self._visit("the demonstration", 0)
            return
        button = step.strip("()") if step.startswith("(") else "a"
        if not step.startswith("("):
            assert step in self.labels, f"no {step} among {self.labels}:\n{pico.serial[-1000:]}"
            down = (self.labels.index(step) - self.screen["cursor"]) % len(self.labels)
            for way in ["down"] * down if 2 * down <= len(self.labels) else ["up"] * (len(self.labels) - down):
                pico.tap(way, 30, 40)
            pico.run(60)
        wait_ms = self._open(button)
        self._look()
        self._visit(name or step, wait_ms)

    def follow(self, route):
        for end, step in enumerate(route, 1):
            self.take(step, " > ".join(route[:end]))

    def count_in(self):
        while self.screen.get("countdown"):
            self.pico.run(300)
            expect_no_crash(self.pico)
            self._look()

    def go_home(self):
        for _ in range(DEEPEST):
            if self.screen.get("title") == say("pocketmino"):
                return
            ways_out = [label for label in map(say, ("keep-for-later", "quit")) if label in self.labels]
            by_start = "recorder" in self.screen or self.screen.get("letters")
            self.take(ways_out[0] if ways_out else "(start)" if by_start else "(b)", _BACK)
        raise AssertionError(f"no way back to the title from {self.screen.get('title')}:\n{self.pico.serial[-1000:]}")

    def play_and_replay(self, name):
        self.count_in()
        for button in _MOVES:
            self.pico.tap(button, 30, 40)
        self.pico.run(200)  # a missed puzzle is opening again
        self._look()
        if "combo" in name and self.screen["game"]["over"]:  # these moves can end one, so start another
            self.pico.run_until(lambda: "items" in screen_of(self.pico).attributes(), 12_000, 500)
            settle(self.pico)
            self._look()
            self.take(say("again"), f"{name}, again")
            self.count_in()
        self._visit(f"{name}, in play", 0)
        has_pause = "puzzle" not in name  # nor has a puzzle any results
        self.take("(start)", f"{name}, paused" if has_pause else f"{name}, left")
        if has_pause:
            self.take(say("quit"), f"{name}, quitting")
            self.take(say("end-the-game"), f"{name}, results")
            if self.screen.get("letters"):
                self.take("(start)", f"{name}, results")
            self.take(say("replay"), f"{name}, replay")
            assert "game" in self.screen, f"no replay of {name}"


def _leg(route, game, visitor):
    visitor.follow(route)
    if game:
        visitor.play_and_replay(" ".join(game))
    visitor.go_home()


def legs(plan):
    """Each takes a `Visitor` from the title, and back to it."""
    ways = [(route, None) for route in plan.to_screens] + [(route, game) for game, route in plan.to_games.items()]
    return [partial(_leg, route, game) for route, game in ways]


def tour(pico, plan, visit, goes_on=False):
    """With `goes_on`, a board that runs out of memory goes on after its restart. Returns the routes on which it did."""
    visit("the title", 0)
    ran_out = []
    for leg in legs(plan):
        try:
            leg(Visitor(pico, visit))
        except AssertionError:
            if not goes_on:
                raise
            assert pico.run_until(lambda: "ran out of memory" in pico.serial, 5000, 200), pico.serial
            ran_out.append(" > ".join(leg.args[0]))
            pico.serial = ""
            assert pico.run_until(lambda: READY.search(pico.serial), 15_000, 200), pico.serial
            pico.serial = ""
            settle(pico)
    return ran_out


def pause_often(visitor, route, times):
    """Play, and pause so many times. Returns how many of the pauses left the game as it stood in flash."""
    pico, saved = visitor.pico, 0
    visitor.follow(route)
    for number in range(times):
        visitor.count_in()
        pico.tap(("left", "right", "a", "hold", "b")[number % 5] if number else "up", 30, 30)
        game = visitor.screen["game"].address
        visitor.take("(start)")
        ticks = Heap(pico, collect=False).table(game)["ticks"]
        saved += ticks > 0 and kept_game(pico.flash()).ticks == ticks
        visitor.take(say("resume"))
    visitor.count_in()
    visitor.go_home()
    return saved


@dataclass(frozen=True)
class Stop:
    name: str
    wait_ms: float
    free: int
    largest_free: int
    names: int
    room_for_names: int
    picture: bytes
    is_trainer: bool  # on a way through practice, puzzles or a custom game


class Log:
    """A tour's figures."""

    def __init__(self, pico):
        self._pico = pico
        self.stops = []

    def visit(self, name, wait_ms):
        heap = Heap(self._pico)
        room = sum(pool.room for pool in heap.pools)
        picture = bytes(self._pico.oled.ram)
        is_trainer = bool(_TRAINER.search(name)) or (name == _BACK and self.stops[-1].is_trainer)
        self.stops.append(Stop(name, wait_ms, heap.free, heap.largest_free, len(heap.names), room, picture, is_trainer))

    def names_grew(self):
        """The stops by which the table of names had taken another piece of the heap."""
        return [stop.name for last, stop in pairwise(self.stops) if stop.room_for_names > last.room_for_names]
