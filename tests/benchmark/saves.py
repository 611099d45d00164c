"""What saving costs, and the sweeps of power cuts that are too long for the tests."""

import os
import random
import re
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from unittest import mock

from core.bot.player import Bot
from core.saves.checkpoints import LINES
from core.saves.compaction import RESERVE, compacted
from sim.files.folders import history_file
from tests.benchmark.scenes import on_board
from tests.core.saves import torn_copies
from tests.core.saves.flash import TEARS, opened
from tests.core.saves.stores import full_tables, keep_a_game, player_on
from tests.helpers import ROOT, game_after
from tests.rig import power_cuts
from tests.rig.full_store import full_store
from tests.rig.handheld import at_title, choose, installed_flash, screen_of, start_game, wait_for, with_game
from tests.rig.images import PICO_2
from tests.rig.spare_file import SpareFile
from tests.sim.saves.desktop import desktop_player, finish_a_game

_PROBE_PIN = 22
_SCAN_MS = 1


@contextmanager
def one_clear_from_a_checkpoint(image, room, store=None, **files):
    """A board in a game on a high stack. Up clears the four lines that bring a checkpoint, with `room` in the log."""
    game = game_after("cw right right right right", "#########. " * 16, queue="II")
    flash = with_game(installed_flash(image, **files), game, store or full_store(paused=False))
    with at_title(power_cuts.with_room(flash, room)) as pico:
        if store:
            choose(pico)  # Continue lists its games, and this one is first
        start_game(pico)
        pico.tap("up", 40, 900)
        for button in "a right right right right".split():
            pico.tap(button, 30, 30)
        assert 4 < LINES <= 8 and not pico.flash_steps
        yield pico


def _crowded():
    """Full tables, and as many kept games as fit beside one more."""
    flash = full_tables()
    while compacted(opened(flash)).length() < len(flash) - RESERVE - 200:
        keep_a_game(player_on(flash))
    store = full_store()
    store.replace(bytes(flash.data))
    return store


def checkpoints(image):
    with one_clear_from_a_checkpoint(image, 400, **on_board("wait_probe")) as pico:
        pico.press(_PROBE_PIN)
        pico.tap("up", 40, 1200)
        pico.release(_PROBE_PIN)
        longest = int(wait_for(pico, re.compile(r"wait (\d+)\s"))[1])
        assert pico.flash_steps
    yield "Longest wait of a press in a four-line clear with a checkpoint, ms", longest + _SCAN_MS, 17
    for label, store in (("full tables", None), ("as many kept games as fit too", _crowded())):
        with one_clear_from_a_checkpoint(image, 20, store) as pico:
            ticks, start = screen_of(pico)["game"]["ticks"], pico.now
            pico.tap("up", 40, 1200)
            played = (screen_of(pico)["game"]["ticks"] - ticks) * 1000 / 60
            assert len(pico.flash_steps) == power_cuts.COMPACTION_STEPS, pico.serial
        yield f"The game's clock stops for a checkpoint that erases, with {label}, ms", pico.now - start - played, 250


def rig_cuts(image):
    spare, steps = SpareFile(installed_flash(image)), power_cuts.REWRITE_STEPS
    for usb in (False, True):
        made = power_cuts.sweep(power_cuts.with_a_new_best(spare), usb, range(2 * steps))
        yield f"Cuts in a compaction and its recovery, {'on USB' if usb else 'on battery'}, all survived", made, None
    made = power_cuts.sweep(power_cuts.with_a_new_best(spare.written_twice()), True, range(3 * steps), 2)
    yield "Cuts where the drive writes the second copy twice, all survived", made, None
    made = sum(_some_cuts(moved) for moved in spare.alignments())
    yield "Cuts with spare.bin at each alignment, across two blocks of the FAT, all survived", made, None


def pico_2_cuts():
    """That chip is slow to emulate, so it gets the steps around each erase."""
    spare = SpareFile(installed_flash(PICO_2))
    made = power_cuts.sweep(power_cuts.with_a_new_best(spare.written_twice()), True, (1, 17, 18, 33, 34, 35, 43), 2)
    made += sum(_some_cuts(moved) for moved in spare.alignments())
    yield "Cuts on the Pico 2, with the second copy written twice and at each alignment, all survived", made, None


def _some_cuts(spare):
    """In the middle of the second copy, and with nvm just erased."""
    return power_cuts.sweep(power_cuts.with_a_new_best(spare), True, (6, power_cuts.REWRITE_STEPS + 1))


def model_cuts():
    made = torn_copies.sweep(torn_copies.with_a_new_best(), TEARS, (False, True), recovery_every=1)
    yield "Torn and reordered cuts in a compaction, alone or with one in its recovery, all survived", made, None
    made = 0
    for earlier in ("current", "release 2", "behind", "none"):
        flash = torn_copies.with_a_new_best(earlier)
        for flash.flush_at in torn_copies.FLUSHES:
            made += torn_copies.sweep(flash, TEARS, (False, True), recovery_every=101)
    yield "The same, with the second copy written in two parts at each block, over each kind of older copy", made, None


def wear():
    for label, flash in (("full tables", full_tables()), ("full tables and two kept games", full_tables())):
        for mode in ("versus", "marathon") if "kept" in label else ():
            keep_a_game(player_on(flash), mode, 30)
        player = player_on(flash)
        game = player.start(mode="zen")
        bot = Bot(game, recorder=player.screen.recorder)
        flash.erases = 0
        while game.lines < 1800:
            bot.play()
            player.wait(1)
        yield f"Erases of each sector in 1,800 lines, an hour at 30 a minute, with {label}", flash.erases, None


def history():
    with tempfile.TemporaryDirectory() as home, mock.patch.dict(os.environ, POCKETMINO_HOME=home):
        player = desktop_player()
        finish_a_game(player, 100)
        with closing(sqlite3.connect(history_file())) as database, database:
            game, replay = (database.execute(f"SELECT * FROM {table}").fetchone() for table in ("games", "replays"))
            dice = random.Random(1)
            for number in range(2, 10_001):
                row = (number, *game[1:8], dice.randrange(10**6), *game[9:])
                database.execute(f"INSERT INTO games VALUES ({', '.join('?' * len(row))})", row)
                database.execute("INSERT INTO replays VALUES (?, 0, ?, ?)", (number, *replay[2:]))
        player.app.show_title()
        start = time.process_time()
        player.choose("HISTORY")
        yield (
            "HISTORY opens with 10,000 games of one mode, ms of processor time",
            1000 * (time.process_time() - start),
            200,
        )
        assert len(player.screen.plot.values) == 10_000
        for flags in ([], ["--json"], ["--csv"]):
            label = " ".join(["pocketmino history", *flags])
            yield f"`{label}` prints them, with Python's start, best of 5, ms", min(_run(flags) for _ in range(5)), 200


def _run(flags):
    before = os.times()
    subprocess.run([sys.executable, "-m", "sim", "history", *flags], cwd=ROOT, check=True, stdout=subprocess.DEVNULL)
    after = os.times()
    return 1000 * (after.children_user + after.children_system - before.children_user - before.children_system)


PARTS = (checkpoints, rig_cuts, pico_2_cuts, model_cuts, wear, history)
