"""`pocketmino check`: prints the wiring that a settings.toml gives, or a traceback with the source's names."""

from __future__ import annotations

from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from core.app.buttons import HANDHELD_NAMES
from firmware.wiring.keys import LINK_KEYS, NEEDED_BUTTONS, has_button
from firmware.wiring.panel_settings import ORDERS
from firmware.wiring.panels import Panel
from firmware.wiring.settings import PANEL_KEYS, PIN_KEYS
from firmware.wiring.settings_file import entries
from firmware.wiring.text_repair import repaired
from sim.board import drives
from sim.board.build.sources import RENAMES
from sim.board.build.tracebacks import holds_traceback, restore_names
from sim.board.inspection import advice, given_pins, pinout_for, warnings, wiring_for
from sim.errors import UserError, complain, decode_text, printable, read_input

_MAX_BYTES = 1 << 20  # enough for a console's log. The settings' parser has a lower limit of its own


def main(options: Namespace) -> int:
    given = Path(options.file)
    if given.is_dir():
        if not drives.is_drive(given) and not (given / "settings.toml").exists():
            raise UserError(f"{given} has neither boot_out.txt nor settings.toml; name a CIRCUITPY drive, or a file")
        return _check_settings(drives.settings(given), given / "settings.toml", given)
    data = read_input(options.file, _MAX_BYTES)
    # Settings are never printed, even with a traceback in a comment, because they may hold a Wi-Fi password.
    is_settings = given.suffix.lower() == ".toml" or entries(data, [])
    if is_settings or not holds_traceback(repaired(data).decode("latin-1")):
        return _check_settings(data, options.file, given.parent)
    for line in restore_names(decode_text(data, options.file), _drive_with_names(given.parent)).splitlines():
        print(printable(line))
    return 0


def _drive_with_names(folder: Path) -> Path | None:
    """Where the build's map of names is: beside the traceback, or else on the board that is plugged in."""
    places = [folder]
    with suppress(UserError):
        places.append(drives.find_drive())
    for place in places:
        if (place / RENAMES).is_file():
            complain(f"the names are from {place / RENAMES}")
            return place
    complain(f"warning: found no board with {RENAMES}; the names are right only if it has this version of Pocketmino")
    return None


def _check_settings(settings: bytes, name: str | Path, drive: Path) -> int:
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
    usual = (*HANDHELD_NAMES, "BUZZER", *LINK_KEYS, *(("CS",) if wiring.uses_spi() else ("SDA", "SCL")))
    fitted = [key for key in PIN_KEYS if key in wiring.pins or key in usual]
    pins = {key: "-" * (key in wiring.reversed) + pin for key, pin in wiring.pins.items()}
    if board_id and not pinout:  # a board that we don't know leaves out each of the preset's pins that it lacks
        pins |= {key: f"{pin}, if the board has it" for key, pin in pins.items() if key not in named}
    lacking = {"SDA": "to be found", "SCL": "to be found"} | dict.fromkeys(NEEDED_BUTTONS, "to be learned")
    pins = lacking | {key: "the stick" for key in HANDHELD_NAMES if has_button(wiring, key)} | pins
    rows = [("PRESET", wiring.preset), *((key, pins.get(key, "none")) for key in fitted)]
    rows += [("DISPLAY", f"{wiring.display} on {'SPI' if wiring.uses_spi() else 'I2C'}")]
    rows += [("BUS_SPEED", str(wiring.bus_speed)), ("ROTATION", str(wiring.rotation))]
    panel = dict(wiring.panel)
    if wiring.in_colour():
        glass = Panel(wiring.display, panel)
        panel |= {"WIDTH": glass.width, "HEIGHT": glass.height, "X_OFFSET": glass.left, "Y_OFFSET": glass.top}
    rows += [
        (key, ORDERS[panel[key]] if key == "COLOUR_ORDER" else str(panel[key])) for key in PANEL_KEYS if key in panel
    ]
    if wiring.battery_divider:
        rows += [("BATTERY_DIVIDER", str(wiring.battery_divider))]
    for key, value in rows:
        print(f"{key:<16}{value}")
    for sentence in advice(board_id, wiring):
        print(sentence)
    return 0
