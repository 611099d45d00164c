"""Measurements on the emulated Pico. Each yields rows: what was measured, the figure, and the goal if it has one."""

import random
from statistics import median

from core.picture.canvas import Canvas
from core.picture.layout import lay_out
from core.replay.playback import Playback
from core.saves.journal import Store
from sim.board.oled_chip import Oled
from tests.benchmark.scenes import flash, on_high_stack, playing, probe
from tests.helpers import FORMAT_1, game_after
from tests.rig.handheld import at_title, expect_no_crash, kept_game, latency, start_game, tour, wait_ready, with_saves
from tests.rig.pico import Pico

_STEERING = ("left", "a", "right", "b", "right", "b", "left", "a")
_SCAN_MS = 1  # `keypad`'s interval, which a press may wait before the loop can see it


def _steer(pico, presses, jitter):
    times = []
    for press in range(presses):
        times.append(latency(pico, _STEERING[press % len(_STEERING)], 70))
        pico.run(jitter.uniform(0, 17))  # so that presses meet every phase of a tick
    expect_no_crash(pico)
    return times


def press():
    jitter = random.Random(1)
    with playing(game_after(queue="T")) as pico:
        yield "Shift or turn in an empty well, median of 50, ms", median(_steer(pico, 50, jitter)), 6
    times = []
    for kind in "TILS":
        with playing(on_high_stack(kind)) as pico:
            times += _steer(pico, 50, jitter)
    yield "Shift or turn on a high stack, median of 200, ms", median(times), 6
    yield "The same, worst, ms", max(times), 12


def baseline():
    with Pico(flash("baseline")) as pico:
        for well in ("an empty well", "a high stack"):
            wait_ready(pico)
            pico.serial = ""
            times = []
            for number in range(10):
                pressed, sent = pico.now, pico.wire_bytes
                pico.tap(("left", "right")[number % 2], 20, 0)
                assert pico.run_until(lambda sent=sent: pico.wire_bytes > sent + 1024, 2000, 1)
                times.append(pico.changes[-1][0] - pressed)
                pico.run(5)
            yield f"Baseline: shift with the driver's primitives and show(), {well}, ms", median(times), None


class _SpawnWatcher(Oled):
    """Notes, for each transfer that changes anything, whether it changed the cells where pieces appear."""

    def __init__(self, game):
        super().__init__()
        layout = lay_out(Canvas(True, None), game)
        self._down = slice(layout.top, layout.top + 2 * layout.cell)
        self._across = slice(layout.left, layout.right)
        self.spawn_changed = []

    def _spawn(self):
        return [row[self._across] for row in self.turned(90)[self._down]]

    def transfer(self, payload):
        before = self._spawn() if payload[0] else None
        changed = super().transfer(payload)
        if changed:
            self.spawn_changed.append(self._spawn() != before)
        return changed


def drop():
    game = game_after(queue="TILSZJ")
    jitter, to_next, to_all = random.Random(1), [], []
    with playing(game, oled=_SpawnWatcher(game)) as pico:
        for number in range(12):
            for button in (("left",) * 3, (), ("right",) * 3)[number % 3]:
                pico.tap(button, 20, 20)
            pico.run(jitter.uniform(50, 67))
            seen, pressed = len(pico.changes), pico.now
            pico.tap("up", 40, 80)
            changes = list(zip(pico.changes, pico.oled.spawn_changed, strict=True))[seen:]
            to_next.append(max(at for (at, _), in_spawn in changes if in_spawn) - pressed)
            to_all.append(changes[-1][0][0] - pressed)
    yield "Hard drop to the next piece, median of 12, ms", median(to_next), 16
    yield "The same, worst, ms", max(to_next), 16
    yield "Hard drop to stack, previews and score too, median, ms", median(to_all), None


def wait():
    field = "#..##..#.. ##.###.#.. " + "#########. " * 10
    with playing(game_after("cw right right right right", field, queue="I"), "wait_probe") as pico:
        (longest,) = probe(pico, lambda: pico.tap("up", 40, 1500))
        pico.tap("start", 40, 300)
        assert Playback(kept_game(pico.flash())).game.fours == 1
    yield "Longest wait of a press in a four-line clear, ms", longest + _SCAN_MS, 17
    with playing(game_after(mode="versus-hard"), "wait_probe") as pico:
        (longest,) = probe(pico, lambda: pico.run(18_000))
    yield "Longest wait of a press in 18 s of the hard rival, ms", longest + _SCAN_MS, 17
    with playing(game_after(mode="versus-hard", queue="T")) as pico:
        times = _steer(pico, 100, random.Random(1))
    yield "Shift or turn while it plays, median of 100, ms", median(times), None
    yield "The same, worst, ms", max(times), None


def clock():
    """Two runs, paused two minutes apart. A pause saves the game, and with it the count of ticks."""
    game = game_after(mode="zen")
    game.set_level(20)
    game.hard_drop()
    ticks = []
    for seconds in (1, 121):
        with playing(game) as pico:
            end = pico.now + 1000 * seconds
            while pico.now < end - 500:
                for button in ("left", "a", "right"):
                    pico.tap(button, 50, 100)
            pico.run(end - pico.now)
            pico.tap("start", 40, 300)
            ticks.append(kept_game(pico.flash()).ticks)
    yield "Game clock against the wall clock in 2 minutes at instant fall, ticks", abs(ticks[1] - ticks[0] - 7200), 1


def start():
    with Pico(flash()) as pico:
        assert pico.run_until(lambda: pico.oled.on and pico.changes and any(pico.oled.ram), 5000, 5)
        yield "Power-on to a picture, ms", pico.now, 2000
        free = wait_ready(pico)
        yield "Power-on to the title, ms", pico.now, 3000
        yield "Start, pressed at once, to play, ms", start_game(pico), 1200
        pico.run(500)
        yield "Core awake at level 1, hands off, %", 100 * pico.run(3000), 15
    yield "Free heap at the title, kB", free / 1000, -60
    with at_title(flash()) as pico:
        yield "Start, pressed 2 s later, to play, ms", start_game(pico), 1200
    used = Store()
    used.replace((FORMAT_1 / "saves.bin").read_bytes())
    for what, source in (
        ("saves", with_saves(flash(), used)),
        ("a settings.toml", flash(settings="POCKETMINO_A='GP2'")),
    ):
        with Pico(source) as pico:
            wait_ready(pico)
            yield f"Power-on to the title with {what}, ms", pico.now, None


def allocation():
    def drop_three():
        for _ in range(3):
            pico.tap("up", 40, 200)

    with playing(on_high_stack("T"), "heap_probe") as pico:
        yield "Heap allocated by 2 s of ticks, bytes", probe(pico, lambda: pico.run(2000))[1], 0
        yield "By 16 shifts and turns, bytes", probe(pico, lambda: _steer(pico, 16, random.Random(1)))[1], 0
        yield "By 3 hard drops, bytes", probe(pico, drop_three)[1], None


def heap():
    free = {}
    with at_title(flash("heap_probe")) as pico:
        tour(pico, lambda name: free.update({name: probe(pico)[0]}))
    least = min((name for name in free if "replay" not in name), key=free.get)
    yield f"Least free heap on a tour of every menu and game ({least}), kB", free[least] / 1000, -25
    least = min(free, key=free.get)
    yield f"Counting each game's replay too ({least}), kB", free[least] / 1000, None


def bot():
    endless_demo = "import core.app.screens.watch, firmware.modules\ncore.app.watch._DEMO_TICKS = 0\n"
    endless_demo += "firmware.modules._OCCASIONAL = ()\n"  # or the change would be forgotten with its module
    with at_title(flash("heap_probe", endless_demo)) as pico:
        pico.run(25_000)
        pieces = probe(pico)[2]
        for minute in (1, 2, 3):
            busy_ms = 60_000 * pico.run(60_000)
            before = pieces
            free, _, pieces = probe(pico)
            yield f"The bot's minute {minute}: core time a piece, ms", busy_ms / (pieces - before), None
            yield f"The bot's minute {minute}: free heap, bytes", free, None


PARTS = (bot, heap, clock, wait, press, drop, start, allocation, baseline)  # the slowest first
