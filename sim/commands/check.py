"""`pocketmino check`: prints the wiring that a settings.toml gives, or its mistakes."""

from __future__ import annotations

from argparse import Namespace
from pathlib import Path

from firmware.wiring.settings import PIN_KEYS
from firmware.wiring.settings_file import MAX_BYTES
from sim.board import drives
from sim.board.inspection import OPTIONAL_KEYS, given_pins, pinout_for, warnings, wiring_for
from sim.errors import UserError, complain, read_input


def main(options: Namespace) -> int:
    given = Path(options.file)
    if given.is_dir():
        if not drives.is_drive(given) and not (given / "settings.toml").exists():
            raise UserError(f"{given} has neither boot_out.txt nor settings.toml; name a CIRCUITPY drive, or a file")
        drive, name, settings = given, given / "settings.toml", drives.settings(given)
    else:
        drive, name, settings = given.parent, options.file, read_input(options.file, MAX_BYTES)
    board_id = drives.board_id(drive)
    wiring = wiring_for(settings, board_id)
    for error in wiring.errors:
        complain(f"{name}: {error}")
    for warning in warnings(drive, wiring):
        complain(f"warning: {warning}")
    pinout = pinout_for(board_id, wiring.preset)
    named = given_pins(settings)
    if pinout and not set(named.values()) <= set(pinout.gpios):
        if free := pinout.free(wiring.pins.values()):
            complain(f"on a {pinout.title}, these would work: {', '.join(free)}")
        if not board_id:
            complain(f'those are the pins of "{wiring.preset}"; for another board set POCKETMINO_PRESET = "none"')
    if wiring.errors:
        return 2
    fitted = [key for key in PIN_KEYS if key in wiring.pins or key in OPTIONAL_KEYS]
    pins = dict(wiring.pins)
    if board_id and not pinout:  # a board that we don't know leaves out each of the preset's pins that it lacks
        pins |= {key: f"{pin}, if the board has it" for key, pin in pins.items() if key not in named}
    rows = [("PRESET", wiring.preset), *((key, pins.get(key, "none")) for key in fitted)]
    rows += [("DISPLAY", f"{wiring.display} on {'SPI' if wiring.uses_spi() else 'I2C'}")]
    rows += [("BUS_SPEED", str(wiring.bus_speed)), ("ROTATION", str(wiring.rotation))]
    if wiring.battery_divider:
        rows += [("BATTERY_DIVIDER", str(wiring.battery_divider))]
    for key, value in rows:
        print(f"{key:<16}{value}")
    return 0
