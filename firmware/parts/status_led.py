"""The board's own LED, which blinks when the display may be dark."""

from __future__ import annotations

import board
from digitalio import DigitalInOut

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypeAlias

    from firmware.wiring import Wiring

    Led: TypeAlias = "DigitalInOut | NeoPixel"

# What boards call it. code.py and the installer's placeholder have the same list, as they can import nothing of ours.
_NAMES = "LED LED_R LED_RED LED1"


def open_led(wiring: Wiring | None = None) -> Led | None:
    """Claim the LED. The result is None if the board has none, or if its pin is in use or is one of `wiring`'s."""
    wired = [getattr(board, name, None) for name in wiring.pins.values()] if wiring else []
    for name in _NAMES.split() + ["NEOPIXEL"]:
        pin = getattr(board, name, None)
        if pin is not None and pin not in wired:
            try:
                output = DigitalInOut(pin)
            except ValueError:
                continue
            output.switch_to_output()
            return NeoPixel(output) if name == "NEOPIXEL" else output
    return None


def blink(wiring: Wiring, goes_on: bool) -> None:
    """Turn the LED on if it is off and the blinking `goes_on`. Otherwise turn it off."""
    led = wiring.led = wiring.led or open_led(wiring)
    if led:
        led.value = goes_on and not led.value


class NeoPixel:
    """A colour LED that is switched like a plain one, for boards that have no other."""

    def __init__(self, data: DigitalInOut) -> None:
        self._data, self._is_lit = data, False
        self._power = None
        if hasattr(board, "NEOPIXEL_POWER"):
            self._power = DigitalInOut(board.NEOPIXEL_POWER)
            self._power.switch_to_output(True)

    @property
    def value(self) -> bool:
        return self._is_lit

    @value.setter
    def value(self, is_lit: bool) -> None:
        from neopixel_write import neopixel_write

        self._is_lit = is_lit
        neopixel_write(self._data, b"\x10\x10\x10" if is_lit else b"\0\0\0")

    def deinit(self) -> None:
        self.value = False
        self._data.deinit()
        if self._power:
            self._power.deinit()
