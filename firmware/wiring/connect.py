"""Reads the settings file, and opens the display and the bus that it names."""

from __future__ import annotations

from time import sleep

import board
import busio
from digitalio import DigitalInOut

from firmware import ON_BOARD
from firmware.wiring import Wiring, pin
from firmware.wiring.boards import recognise
from firmware.wiring.keys import is_guess, take_pin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    from microcontroller import Pin

    from firmware.parts import AnyDisplay
    from firmware.parts.display import Display

    Part = TypeVar("Part")

__all__ = ["ON_BOARD", "open_display", "pin", "read_wiring"]

_RESET_SECONDS = 0.01


def read_wiring(path: str, preset: str, learned: bytes = b"") -> Wiring:
    """`preset` is the default, but "pico" gives way to that of a board that we recognise."""
    try:
        with open(path, "rb") as file:
            data = file.read(1)
            if data:
                from firmware.wiring.settings_file import MAX_BYTES

                data += file.read(MAX_BYTES)
    except OSError:
        data = b""
    if preset == "pico":
        preset = recognise(getattr(board, "board_id", None))
    wiring = Wiring(preset)
    lacking = [key for key, name in wiring.pins.items() if not _find_pin(preset, name)]
    # Most boards can do without the parser, and without its names, which would stay in memory.
    if data or (lacking and preset != "pico"):
        from firmware.wiring.settings import resolve

        wiring = resolve(data, _find_pin, preset, None, b" A=" in b" " + learned)
    else:
        for key in lacking:
            take_pin(wiring, key)
    if is_guess(wiring, "HOLD") and _find_pin(preset, "NEOPIXEL") is _find_pin(preset, "GP16"):  # an RP2040-Zero
        take_pin(wiring, "HOLD")
    if learned:
        from firmware.wiring.learned import apply, parse

        apply(wiring, parse(learned))
    return wiring


def open_display(wiring: Wiring) -> AnyDisplay:
    """Raises RuntimeError if the bus has no pull-ups, and ValueError if these pins can't make a bus."""
    _drive(wiring, "SPEAKER_ENABLE", True)
    if wiring.uses_spi():
        from firmware.wiring.connect_spi import open_on_spi

        return open_on_spi(wiring)
    return _on_i2c(wiring)


def _on_i2c(wiring: Wiring) -> AnyDisplay:
    if "SDA" not in wiring.pins or "SCL" not in wiring.pins:
        raise ValueError("no pins have the pull-ups of an I2C module")
    if "RESET" in wiring.pins:  # some modules don't answer until it has been pulsed
        for level in (True, False, True):
            _drive(wiring, "RESET", level)
            sleep(_RESET_SECONDS)
    bus = claim(wiring, "SDA", lambda sda: busio.I2C(pin(wiring, "SCL"), sda, frequency=wiring.bus_speed))
    if wiring.display == "sh1106":
        from firmware.parts.display_sh1106 import Sh1106

        return adjusted(Sh1106(bus, wiring.rotation), wiring)
    from firmware.parts.display import Display

    return adjusted(Display(bus, wiring.rotation), wiring)


def adjusted(oled: Display, wiring: Wiring) -> Display:
    if wiring.panel or wiring.display == "ssd1309":
        from firmware.wiring.oled_settings import adjust

        adjust(oled, wiring)
    return oled


def claim(wiring: Wiring, key: str, make: Callable[[Pin], Part]) -> Part:
    """A pin can be claimed only once, and the display may be opened again."""
    if key not in wiring.claims:
        wiring.claims[key] = make(pin(wiring, key))
    claimed: Part = wiring.claims[key]
    return claimed


def digital(wiring: Wiring, key: str) -> DigitalInOut:
    return claim(wiring, key, DigitalInOut)


def _drive(wiring: Wiring, key: str, level: bool) -> None:
    if key in wiring.pins:
        digital(wiring, key).switch_to_output(level)


def _find_pin(preset: str, name: str) -> object:
    found = getattr(board, name, None)
    return None if callable(found) or name == "DISPLAY" else found  # board.I2C is no pin
