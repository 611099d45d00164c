"""Reads the settings file, and opens the display and the bus that it names."""

from __future__ import annotations

from time import sleep

import board
import busio
from digitalio import DigitalInOut

from core.app.buttons import HANDHELD_NAMES
from firmware import ON_BOARD
from firmware.wiring import Wiring, pin
from firmware.wiring.boards import BOARDS, recognise

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    from microcontroller import Pin

    from firmware.parts import AnyDisplay
    from firmware.parts.display import Display
    from firmware.parts.display_spi import SpiDisplay

    Part = TypeVar("Part")

__all__ = ["ON_BOARD", "open_display", "pin", "read_wiring"]

_RESET_SECONDS = 0.01
_LINE_OFFSET, _NOT_INVERTED = 0xD3, 0xA6  # commands of every OLED
_BACKLIGHT_HERTZ = 20_000  # too quick to see or hear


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
            wiring.drop(key)
    if wiring.is_default("HOLD") and _find_pin(preset, "NEOPIXEL") is _find_pin(preset, "GP16"):  # an RP2040-Zero
        wiring.drop("HOLD")
    if learned:
        from firmware.wiring.learned import apply, parse

        apply(wiring, parse(learned))
    return wiring


def open_display(wiring: Wiring) -> AnyDisplay:
    """Raises RuntimeError if the bus has no pull-ups, and ValueError if these pins can't make a bus."""
    _drive(wiring, "SPEAKER_ENABLE", True)
    return _on_spi(wiring) if wiring.uses_spi() else _on_i2c(wiring)


def _on_i2c(wiring: Wiring) -> AnyDisplay:
    if "SDA" not in wiring.pins or "SCL" not in wiring.pins:
        raise ValueError("no pins have the pull-ups of an I2C module")
    if "RESET" in wiring.pins:  # some modules don't answer until it has been pulsed
        for level in (True, False, True):
            _drive(wiring, "RESET", level)
            sleep(_RESET_SECONDS)
    bus = _claim(wiring, "SDA", lambda sda: busio.I2C(pin(wiring, "SCL"), sda, frequency=wiring.bus_speed))
    if wiring.display == "sh1106":
        from firmware.parts.display_sh1106 import Sh1106

        return _adjusted(Sh1106(bus, wiring.rotation), wiring)
    from firmware.parts.display import Display

    return _adjusted(Display(bus, wiring.rotation), wiring)


def _on_spi(wiring: Wiring) -> AnyDisplay:
    if hasattr(board, "DISPLAY"):  # CircuitPython's own console has it, and its pins
        import displayio

        displayio.release_displays()
    spi = _claim(wiring, "SCK", lambda sck: busio.SPI(sck, pin(wiring, "MOSI")))
    cs, reset = [_digital(wiring, key) if key in wiring.pins else None for key in ("CS", "RESET")]
    connections = (wiring.bus_speed, _digital(wiring, "DC"), cs, reset)
    if wiring.in_colour():
        light = None
        if "BACKLIGHT" in wiring.pins:
            from pwmio import PWMOut

            light = _claim(wiring, "BACKLIGHT", lambda backlight: PWMOut(backlight, frequency=_BACKLIGHT_HERTZ))
        from firmware.parts.display_lcd import LcdDisplay
        from firmware.wiring.panels import Panel

        return LcdDisplay(spi, Panel(wiring.display, wiring.panel, wiring.rotation), *connections, light)
    oled: SpiDisplay
    if wiring.display == "sh1106":
        from firmware.parts.display_spi_sh1106 import SpiSh1106

        oled = SpiSh1106(spi, wiring.rotation, *connections)
    else:
        from firmware.parts.display_spi import SpiDisplay

        oled = SpiDisplay(spi, wiring.rotation, *connections)
    if "LIGHTS" in wiring.pins:
        buttons = {wiring.pins.get(button): button for button in HANDHELD_NAMES}
        keys = [buttons.get(name) for name in BOARDS[wiring.preset].lights.split()]
        from firmware.parts.key_lights import KeyLights

        oled.key_lights = KeyLights(_digital(wiring, "LIGHTS"), keys)
    return _adjusted(oled, wiring)


def _adjusted(oled: Display, wiring: Wiring) -> Display:
    """Give an OLED's driver what the settings say of its chip and its glass."""
    if wiring.display == "ssd1309":
        from firmware.parts.display_ssd1309 import POWER_DOWN, POWER_UP, SET_UP

        oled.set_up, oled.power_up, oled.power_down = SET_UP, POWER_UP, POWER_DOWN
    panel = wiring.panel
    if panel:
        oled.set_up += bytes((_LINE_OFFSET, panel.get("Y_OFFSET", 0), _NOT_INVERTED + panel.get("INVERT", 0)))
    if "X_OFFSET" in panel and wiring.display == "sh1106":
        from firmware.parts.display_sh1106 import SPARE_COLUMNS

        is_mirrored = wiring.rotation in (90, 180)
        oled.margin = SPARE_COLUMNS - panel["X_OFFSET"] if is_mirrored else panel["X_OFFSET"]  # type: ignore[attr-defined]
    return oled


def _claim(wiring: Wiring, key: str, make: Callable[[Pin], Part]) -> Part:
    """A pin can be claimed only once, and the display may be opened again."""
    if key not in wiring.claims:
        wiring.claims[key] = make(pin(wiring, key))
    claimed: Part = wiring.claims[key]
    return claimed


def _digital(wiring: Wiring, key: str) -> DigitalInOut:
    return _claim(wiring, key, DigitalInOut)


def _drive(wiring: Wiring, key: str, level: bool) -> None:
    if key in wiring.pins:
        _digital(wiring, key).switch_to_output(level)


def _find_pin(preset: str, name: str) -> object:
    found = getattr(board, name, None)
    return None if callable(found) or name == "DISPLAY" else found  # board.I2C is no pin
