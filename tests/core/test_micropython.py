"""The core under MicroPython: the same games and pictures, in a small heap, with no allocation in play."""

import os
import runpy
import sys
import types

import pytest

from tests import micropython_runner as micropython
from tests.helpers import FORMAT_1, ROOT


@pytest.fixture(autouse=True)
def installed():
    if not micropython.EXECUTABLE:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(micropython.MISSING)


@pytest.mark.parametrize("path", sorted(FORMAT_1.glob("*.pmr")), ids=lambda path: path.stem)
def test_a_recorded_game_ends_as_on_cpython(path, monkeypatch):
    monkeypatch.setitem(sys.modules, "micropython", types.ModuleType("micropython"))
    play = runpy.run_path(ROOT / "tests/micropython/play_replays.py")["play"]
    state, picture = play(path.read_text("utf-8"), locked=False)
    assert micropython.run("play_replays.py", path, heap="280k").split() == [state, str(picture)]


def test_the_heap_stays_flat_for_1500_lines():
    rows = [list(map(int, line.split())) for line in micropython.run("long_game.py").splitlines()]
    free = [row[1] for row in rows]
    assert rows[-1][0] >= 1500 and max(free) - min(free) < 512
