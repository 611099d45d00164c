"""Runs the scripts in tests/micropython under MicroPython, with a board's heap."""

import os
import shutil
import subprocess

from tests.helpers import ROOT

EXECUTABLE = shutil.which(os.environ.get("MICROPYTHON", "micropython"))
MISSING = "MicroPython isn't installed: put it on the PATH, or name it in MICROPYTHON"


def run(script, *arguments, heap="170k"):
    """The default heap is a Pico's, though objects on a 64-bit desktop are twice the size."""
    folder = ROOT / "tests" / "micropython"
    command = [EXECUTABLE, "-X", f"heapsize={heap}", folder / script, *arguments]
    done = subprocess.run(command, env={"MICROPYPATH": f"{folder}:{ROOT}"}, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
