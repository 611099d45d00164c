"""Boards that are set up for a measurement."""

import re
import tempfile
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from tests.helpers import game_after
from tests.rig.handheld import at_title, first_boot, installed_drive, start_game, wait_for, with_game

PROBE_PIN = 22
HIGH_STACK = " ".join("".join(".#"[x != y * 3 % 10] for x in range(10)) for y in range(10)) + " "
HIGH_STACK = "#..##..#.# ##.###.#.# " + HIGH_STACK


@cache
def flash(program=None, before="", settings=None):
    """The installed game; or with one of on_board/ for its code.py, after the lines `before`."""
    files = {"code_py": before + (Path(__file__).parent / "on_board" / f"{program}.py").read_text()} if program else {}
    if settings:
        files["settings_toml"] = settings
    with tempfile.TemporaryDirectory() as folder:
        return first_boot(installed_drive(Path(folder), **files))


@contextmanager
def playing(game=None, program=None, oled=None):
    """A board that has just counted in to this game, or to a new Marathon."""
    with at_title(with_game(flash(program), game) if game else flash(program), oled) as pico:
        start_game(pico)
        pico.run(100)
        yield pico


def on_high_stack(queue, **keys):
    return game_after(field=HIGH_STACK, queue=queue, **keys)


def probe(pico, during=lambda: None):
    """The numbers that the board's probe prints about the time of this call."""
    pico.serial = ""
    pico.press(PROBE_PIN)
    pico.run(100)
    during()
    pico.release(PROBE_PIN)
    return [int(number) for number in re.findall(r"\d+", wait_for(pico, r"(?:heap|wait) ([\d ]+)\r")[1])]
