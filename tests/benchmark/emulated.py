"""Measurements on the emulated Pico. Each yields rows: what was measured, the figure, and the goal if it has one."""

import random
from statistics import median

from core.picture.canvas import Canvas
from core.picture.layout import lay_out
from core.replay.playback import Playback
from sim.board.oled_chip import Oled
from tests.benchmark.scenes import on_board, on_high_stack, playing
from tests.helpers import game_after
from tests.rig.full_store import full_nvm
from tests.rig.handheld import (
    at_title,
    choose,
    expect_no_crash,
    installed_flash,
    kept_game,
    latency,
    screen_of,
    start_game,
    used_flash,
    wait_for,
    wait_ready,
)
from tests.rig.heap import Heap
from tests.rig.images import PICO_9, with_nvm
from tests.rig.pico import Pico

_PROBE_PIN = 22
_SETTINGS = """CIRCUITPY_WIFI_SSID = "home"
POCKETMINO_DISPLAY = "ssd1306"
POCKETMINO_SDA = "GP4"
POCKETMINO_SCL = "GP5"
POCKETMINO_HOLD = "GP2"
"""
_STEERING = ("left", "a", "right", "b", "right", "b", "left", "a")
_SCAN_MS = 1  # `keypad`'s interval, which a press may wait before the loop can see it


def _steer(pico, presses, jitter):
    times = []
    for press in range(presses):
        times.append(latency(pico, _STEERING[press % len(_STEERING)], 70))
        pico.run(jitter.uniform(0, 17))  # so that presses meet every phase of a tick
    expect_no_crash(pico)
    return times


def press(image):
    jitter = random.Random(1)
    with playing(image, game_after(queue="T")) as pico:
        times = _steer(pico, 50, jitter)
        yield "Shift or turn in an empty well, median of 50, ms", median(times), 4.5
        yield "The same, worst, ms", max(times), None
        times = []
        for button in ("left", "right") * 5:
            pico.run(jitter.uniform(1100, 1117))
            times.append(latency(pico, button, 70))
        yield "The first shift after a second of hands off, median of 10, ms", median(times), None
    times = []
    for kind in "TILS":
        with playing(image, on_high_stack(kind)) as pico:
            times += _steer(pico, 50, jitter)
    yield "Shift or turn on a high stack, median of 200, ms", median(times), None
    yield "The same, worst, ms", max(times), 8


def baseline(image):
    with Pico(installed_flash(image, **on_board("baseline"))) as pico:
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


class WellWatcher(Oled):
    """Notes, for each transfer that changes anything, whether it changed the player's well, or only its top `rows`."""

    def __init__(self, game, rows=None):
        super().__init__()
        layout = lay_out(Canvas(True, None), game)
        self._well_columns = slice(layout.top, layout.top + rows * layout.cell if rows else layout.floor)
        self._mask = (1 << layout.right - layout.left) - 1 << 64 - layout.right
        self.well_changed = []

    def _well(self):
        pages = [self.ram[128 * page : 128 * page + 128][self._well_columns] for page in range(8)]
        return [int.from_bytes(column, "little") & self._mask for column in zip(*pages, strict=True)]

    def transfer(self, payload):
        before = self._well() if payload[0] else None
        changed = super().transfer(payload)
        if changed:
            self.well_changed.append(self._well() != before)
        return changed


def drop(image):
    game = game_after(queue="TILSZJ")
    jitter, to_next, to_all = random.Random(1), [], []
    with playing(image, game, oled=WellWatcher(game, rows=2)) as pico:
        for number in range(12):
            for button in (("left",) * 3, (), ("right",) * 3)[number % 3]:
                pico.tap(button, 20, 20)
            pico.run(jitter.uniform(50, 67))
            seen, pressed = len(pico.changes), pico.now
            pico.tap("up", 40, 80)
            changes = list(zip(pico.changes, pico.oled.well_changed, strict=True))[seen:]
            to_next.append(max(at for (at, _), in_spawn in changes if in_spawn) - pressed)
            to_all.append(changes[-1][0][0] - pressed)
    yield "Hard drop to the next piece, median of 12, ms", median(to_next), 16
    yield "The same, worst, ms", max(to_next), 16
    yield "Hard drop to stack, previews and score too, median, ms", median(to_all), 17


def _longest_wait(pico, during):
    pico.serial = ""
    pico.press(_PROBE_PIN)
    pico.run(100)
    during()
    pico.release(_PROBE_PIN)
    return int(wait_for(pico, r"wait (\d+)\r")[1])


def wait(image):
    field = "#..##..#.. ##.###.#.. " + "#########. " * 10
    with playing(image, game_after("cw right right right right", field, queue="I"), **on_board("wait_probe")) as pico:
        longest = _longest_wait(pico, lambda: pico.tap("up", 40, 1500))
        pico.tap("start", 40, 300)
        assert Playback(kept_game(pico.flash())).game.fours == 1
    yield "Longest wait of a press in a four-line clear, ms", longest + _SCAN_MS, 17
    with playing(image, game_after(mode="versus-hard"), **on_board("wait_probe")) as pico:
        longest = _longest_wait(pico, lambda: pico.run(18_000))
    yield "Longest wait of a press in 18 s of the hard rival, ms", longest + _SCAN_MS, 17
    game = game_after(mode="versus-hard", queue="T")
    with playing(image, game, WellWatcher(game)) as pico:
        times = _steer(pico, 100, random.Random(1))
    yield "Shift or turn while it plays, median of 100, ms", median(times), None
    yield "The same, worst, ms", max(times), 7


def clock(image):
    """Two runs, paused two minutes apart. A pause saves the game, and with it the count of ticks."""
    game = game_after(mode="zen")
    game.set_level(20)
    game.hard_drop()
    ticks = []
    for seconds in (1, 121):
        with playing(image, game) as pico:
            end = pico.now + 1000 * seconds
            while pico.now < end - 500:
                for button in ("left", "a", "right"):
                    pico.tap(button, 50, 100)
            pico.run(end - pico.now)
            pico.tap("start", 40, 300)
            ticks.append(kept_game(pico.flash()).ticks)
    yield "Game clock against the wall clock in 2 minutes at instant fall, ticks", abs(ticks[1] - ticks[0] - 7200), 1


def _to_title(flash):
    with Pico(flash) as pico:
        wait_ready(pico)
        return pico.now


def start(image):
    yield "Power-on to the title, ms", _to_title(used_flash(image)), 1900
    yield "The same with a settings.toml, ms", _to_title(used_flash(image, settings_toml=_SETTINGS)), 1900
    yield "With nothing saved, ms", _to_title(installed_flash(image)), 1900
    yield "The first time that it meets these saves, ms", _to_title(with_nvm(installed_flash(image), full_nvm())), None
    yield "With source on the drive, ms", _to_title(used_flash(image, source=True)), None
    with at_title(installed_flash(image)) as pico:
        yield "Start to play, countdown included, ms", start_game(pico), 1200


def awake(image):
    with playing(image, game_after(mode="marathon")) as pico:
        pico.run(1500)
        yield "Core awake at level 1, hands off, %", 100 * pico.run(3000), 10.5 if image == PICO_9 else 30
        choose(pico)
        pico.run(1000)  # naps are short for a second after a press
        yield "In the pause menu, %", 100 * pico.run(3000), 10
    with at_title(used_flash(image)) as pico:
        yield "At the title, %", 100 * pico.run(3000), 10


def _allocated(pico, during):
    """A collection would show as well, because it would find the garbage of the screen's opening."""
    before = Heap(pico, collect=False).allocated
    during()
    expect_no_crash(pico)
    return abs(Heap(pico, collect=False).allocated - before)


def allocation(image):
    def drop_three():
        for _ in range(3):
            pico.tap("up", 40, 200)

    with playing(image, on_high_stack("T")) as pico:
        yield "Heap allocated by 2 s of ticks, bytes", _allocated(pico, lambda: pico.run(2000)), 0
        yield "By 16 shifts and turns, bytes", _allocated(pico, lambda: _steer(pico, 16, random.Random(1))), 0
        yield "By 3 hard drops, bytes", _allocated(pico, drop_three), 0
    with playing(image, game_after(mode="versus-hard")) as pico:
        yield "By 10 s of the hard rival, bytes", _allocated(pico, lambda: pico.run(10_000)), 0


def demo(image):
    with at_title(used_flash(image)) as pico:
        pico.run(25_000)
        pieces = screen_of(pico)["game"]["pieces"]
        for half in ("first", "second"):
            busy_ms = 18_000 * pico.run(18_000)
            before, pieces = pieces, screen_of(pico)["game"]["pieces"]
            yield f"The demonstration's {half} half: core awake for each piece, ms", busy_ms / (pieces - before), None
            yield f"The demonstration's {half} half: free heap, bytes", Heap(pico).free, None


PARTS = (start, press, drop, wait, awake, allocation, clock, demo, baseline)
