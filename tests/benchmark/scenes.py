"""Boards that are set up for a measurement. All have full saves."""

from contextlib import contextmanager
from pathlib import Path

from tests.helpers import game_after
from tests.rig.full_store import full_store
from tests.rig.handheld import at_title, installed_flash, start_game, with_game

HIGH_STACK = " ".join("".join(".#"[x != y * 3 % 10] for x in range(10)) for y in range(10)) + " "
HIGH_STACK = "#..##..#.# ##.###.#.# " + HIGH_STACK


def on_board(program):
    """What `installed_flash` needs to have one of on_board/ for its code.py."""
    return {"code_py": (Path(__file__).parent / "on_board" / f"{program}.py").read_text("utf-8")}


@contextmanager
def playing(image, game, oled=None, **files):
    """A board that has just counted in to this game."""
    with at_title(with_game(installed_flash(image, **files), game, full_store(paused=False)), oled) as pico:
        start_game(pico)
        pico.run(100)
        yield pico


def on_high_stack(queue, **keys):
    return game_after(field=HIGH_STACK, queue=queue, **keys)
