"""Opens a display on SPI, and its lights."""

from __future__ import annotations

import board
import busio

from core.app.buttons import HANDHELD_NAMES
from firmware.wiring import Wiring, pin
from firmware.wiring.boards import BOARDS
from firmware.wiring.connect import adjusted, claim, digital

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.parts import AnyDisplay
    from firmware.parts.display_spi import SpiDisplay

_BACKLIGHT_HERTZ = 20_000  # too quick to see or hear


def open_on_spi(wiring: Wiring) -> AnyDisplay:
    if hasattr(board, "DISPLAY"):  # CircuitPython's own console has it, and its pins
        import displayio

        displayio.release_displays()
    spi = claim(wiring, "SCK", lambda sck: busio.SPI(sck, pin(wiring, "MOSI")))
    cs, reset = [digital(wiring, key) if key in wiring.pins else None for key in ("CS", "RESET")]
    connections = (wiring.bus_speed, digital(wiring, "DC"), cs, reset)
    if wiring.in_colour():
        light = None
        if "BACKLIGHT" in wiring.pins:
            from pwmio import PWMOut

            light = claim(wiring, "BACKLIGHT", lambda backlight: PWMOut(backlight, frequency=_BACKLIGHT_HERTZ))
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

        oled.key_lights = KeyLights(digital(wiring, "LIGHTS"), keys)
    return adjusted(oled, wiring)
