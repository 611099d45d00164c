"""`pocketmino handheld`: run the firmware on a Raspberry Pi, through Blinka."""

from __future__ import annotations

import os
import signal
import warnings
from argparse import Namespace
from contextlib import suppress

from firmware.wiring.settings_file import MAX_BYTES
from sim.desktop_host import SharedStore
from sim.errors import UserError, read_input
from sim.files.folders import saves_file


def main(options: Namespace) -> int:
    if options.settings:
        read_input(options.settings, MAX_BYTES)  # a board takes a missing file for an empty one; here it is a mistake
    os.environ.setdefault("BLINKA_SKIP_DEPENDENCY_CHECK", "1")  # or it offers, each time, packages that we don't need
    warnings.filterwarnings("ignore", "I2C frequency is not settable")  # docs/build.md says where Linux sets it
    try:
        import board
        import digitalio  # noqa: F401 - which needs gpiod on a Raspberry Pi, and names it if it is missing

        from firmware.main import main as power_on
    except (ImportError, NotImplementedError, RuntimeError) as error:
        if getattr(error, "name", "") == "board":
            raise UserError(
                "this needs the package adafruit-blinka, which isn't installed; install it with pip"
            ) from None
        raise UserError(f"Blinka can't reach this computer's pins: {' '.join(str(error).split())}") from None
    if not options.settings and not hasattr(board, "D27"):
        raise UserError("this computer lacks a Raspberry Pi's pins; `pocketmino --view oled` simulates the handheld")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        power_on(options.settings or os.devnull, "bonnet", SharedStore(saves_file()))
    return 0
