"""From names to hardware: the settings file, pins and the display's bus."""

from __future__ import annotations

import sys

import board
import busio

from firmware.parts.display import Display
from firmware.wiring import Wiring

TYPE_CHECKING = False
if TYPE_CHECKING:
    from microcontroller import Pin

ON_BOARD = sys.implementation.name == "circuitpython"


def read_wiring(path: str, preset: str) -> Wiring:
    try:
        with open(path, "rb") as file:
            data = file.read(1)
            if data:
                from firmware.wiring.settings_file import MAX_BYTES

                data += file.read(MAX_BYTES)
    except OSError:
        data = b""
    wiring = Wiring(preset)
    # The parser takes 150 ms to compile, which the reference build can do without.
    if data or not all([hasattr(board, name) for name in wiring.pins.values()]):
        from firmware.wiring.settings import resolve

        wiring = resolve(data, _find_pin, preset)
    return wiring


def pin(wiring: Wiring, key: str) -> Pin:
    found: Pin = getattr(board, wiring.pins[key])
    return found


def open_display(wiring: Wiring) -> Display:
    """Raises RuntimeError if the bus has no pull-ups, and ValueError if these pins can't make a bus."""
    if wiring.uses_spi():
        from digitalio import DigitalInOut

        from firmware.parts.display_spi import SpiDisplay

        spi = busio.SPI(pin(wiring, "SCK"), pin(wiring, "MOSI"))
        reset = DigitalInOut(pin(wiring, "RESET")) if "RESET" in wiring.pins else None
        dc, cs = DigitalInOut(pin(wiring, "DC")), DigitalInOut(pin(wiring, "CS"))
        return SpiDisplay(spi, wiring.rotation, wiring.bus_speed, dc, cs, reset)
    bus = busio.I2C(pin(wiring, "SCL"), pin(wiring, "SDA"), frequency=wiring.bus_speed)
    if wiring.display == "sh1106":
        from firmware.parts.display_sh1106 import Sh1106

        return Sh1106(bus, wiring.rotation)
    return Display(bus, wiring.rotation)


def _find_pin(preset: str, name: str) -> object:
    found = getattr(board, name, None)
    return None if callable(found) else found  # board.I2C is no pin
