"""What the installer leaves out when a drive, such as a Pico W's, is too small for the source."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from firmware.wiring import Wiring
from sim.board.build import shortened
from sim.board.build.sources import PACKAGES, Files, hand_copy

_COLOUR = ("core/picture/colour/", "firmware/parts/display_lcd.py")


def ways_to_trim(wiring: Wiring) -> Iterator[tuple[str, Callable[[Files], Files]]]:
    """To be taken in turn until the files fit. Each comes with a sentence for the owner."""
    yield "The whole source doesn't fit on this drive: leaving out its comments and annotations.", shortened
    yield (
        "Also leaving out Adafruit's libraries in lib/, which only a program of your own could need.",
        _without("lib/"),
    )
    if not wiring.in_colour():
        yield "Also leaving out the code for colour displays. Install again if you fit one.", _without(*_COLOUR)
    yield "Also leaving out the import paths of Pocketmino 1.0 that have since moved.", _without_old_paths


def _without(*prefixes: str) -> Callable[[Files], Files]:
    return lambda files: {name: data for name, data in files.items() if not name.startswith(prefixes)}


def _without_old_paths(files: Files) -> Files:
    ours = hand_copy()
    added = {name for name in files if name.startswith(PACKAGES) and name.endswith(".py") and name not in ours}
    return {name: data for name, data in files.items() if name not in added}
