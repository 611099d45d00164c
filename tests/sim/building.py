"""Helpers for the tests of the build: small programs, written out and run."""

import os
import subprocess
import sys
from textwrap import dedent

import pytest

from tests import micropython_runner
from tests.helpers import ROOT

LOADER = (ROOT / "core/loader.py").read_text("utf-8")


def core_files(**modules):
    """A program whose modules are all in `core`. Two underscores in a keyword stand for a folder."""
    texts = {name.replace("__", "/").replace("/init", "/__init__"): text for name, text in modules.items()}
    return {f"core/{name}.py": dedent(text).encode() for name, text in ({"__init__": ""} | texts).items()}


def write(files, folder):
    """Compiled files get the first byte that MicroPython wants, in place of CircuitPython's."""
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(b"M" + data[1:] if name.endswith(".mpy") else data)
    return folder


def python(folder, program="import core.main"):
    done = subprocess.run([sys.executable, "-BSc", program], cwd=folder, capture_output=True, text=True)
    return done.stdout + done.stderr


def micropython(folder, *arguments):
    if not micropython_runner.EXECUTABLE:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(micropython_runner.MISSING)
    command = [micropython_runner.EXECUTABLE, "-X", "heapsize=4m", *(arguments or ("-c", "import core.main"))]
    done = subprocess.run(command, cwd=folder, env={"MICROPYPATH": str(folder)}, capture_output=True, text=True)
    return done.stdout + done.stderr
