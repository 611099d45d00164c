"""A NeoPixel under each key, lit in the colour of what the key does."""

from __future__ import annotations

from neopixel_write import neopixel_write

from firmware.parts import OFF

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from digitalio import DigitalInOut

_MOVE = 0x0070FF
_COLOURS = {
    "LEFT": _MOVE, "RIGHT": _MOVE, "DOWN": _MOVE, "UP": 0xFFFFFF,
    "A": 0x00FF20, "B": 0xFF1000, "HOLD": 0xA000FF, "START": 0xFFA000,
}  # fmt: skip
_SHARES = (4, 10, 20, 40, 64)  # of 256, dimmed and at each brightness: at most about 70 mA in all


class KeyLights:
    """The chain of lights, whose brightness follows the display's."""

    def __init__(self, pin: DigitalInOut, keys: Sequence[str | None]) -> None:
        """`keys` names the button of each light along the chain. One with none stays dark."""
        pin.switch_to_output(value=False)
        self._pin = pin
        self._colours = [_COLOURS.get(key or "", 0) for key in keys]
        self._levels = bytearray(3 * len(keys))

    def set_light(self, light: int) -> None:
        share, at = 0 if light == OFF else _SHARES[light], 0
        for colour in self._colours:
            for shift in (8, 16, 0):  # green, red, blue
                self._levels[at] = (colour >> shift & 255) * share >> 8
                at += 1
        neopixel_write(self._pin, self._levels)
