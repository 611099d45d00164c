from __future__ import annotations

import re
from argparse import Namespace
from pathlib import Path

from firmware.wiring import PIN_KEYS
from firmware.wiring.settings import resolve
from firmware.wiring.settings_file import MAX_BYTES
from sim.board.drives import board_id
from sim.errors import complain, read_input

# Each name of each pin of the presets' boards, and its GPIO number.
_PICO = {f"GP{number}": number for number in range(29)} | {
    "LED": 25, "SMPS_MODE": 23, "VBUS_SENSE": 24, "A0": 26, "A1": 27, "A2": 28, "A3": 29, "VOLTAGE_MONITOR": 29,
    "GP26_A0": 26, "GP27_A1": 27, "GP28_A2": 28,
}  # fmt: skip
_RASPBERRY_PI = {f"D{number}": number for number in range(28)} | {
    "SDA": 2, "SCL": 3, "CE1": 7, "CE0": 8, "MISO": 9, "MOSI": 10, "SCLK": 11, "SCK": 11, "TX": 14, "RX": 15,
}  # fmt: skip


def main(options: Namespace) -> int:
    board = board_id(Path(options.file).parent)
    other_board = board is not None and not board.startswith("raspberry_pi_pico")

    def find_pin(preset: str, name: str) -> object:
        if preset == "none" or other_board:  # only the board itself knows its names
            return name if re.fullmatch(r"[A-Z]\w*", name) else None
        return (_PICO if preset == "pico" else _RASPBERRY_PI).get(name)

    wiring = resolve(read_input(options.file, MAX_BYTES), find_pin)
    for error in wiring.errors:
        complain(f"{options.file}: {error}")
    if wiring.errors:
        if any("has no pin" in error for error in wiring.errors) and wiring.preset != "none":
            complain(
                f'those are the pins of the preset "{wiring.preset}"; for another board set POCKETMINO_PRESET = "none"'
            )
        return 2
    fitted = [key for key in PIN_KEYS if key in wiring.pins or key in ("HOLD", "START", "BUZZER")]
    rows = [("PRESET", wiring.preset), *((key, wiring.pins.get(key, "none")) for key in fitted)]
    rows += [("DISPLAY", f"{wiring.display} on {'SPI' if wiring.uses_spi() else 'I2C'}")]
    rows += [("BUS_SPEED", str(wiring.bus_speed)), ("ROTATION", str(wiring.rotation))]
    if wiring.battery_divider:
        rows += [("BATTERY_DIVIDER", str(wiring.battery_divider))]
    for key, value in rows:
        print(f"{key:<16}{value}")
    return 0
