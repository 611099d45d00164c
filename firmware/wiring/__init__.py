"""How the parts are connected. Pins are names here, so that a desktop can check them too."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from microcontroller import Pin

    from firmware.parts.status_led import Led

OLEDS = ("ssd1306", "ssd1309", "sh1106")  # every other display is in colour


class Wiring:
    """Which pin each part is on, and what kind of display there is: a preset, what was learned, and the settings."""

    def __init__(self, preset: str = "pico") -> None:
        from firmware.wiring.boards import BOARDS

        defaults = BOARDS[preset]
        self.preset = preset
        self.pins = dict([pair.split("=") for pair in defaults.pins.split()])  # pin names by key, such as LEFT
        self.display = defaults.display
        self.panel = dict(defaults.panel)  # how it differs from the usual one for its chip, by keys such as WIDTH
        self.rotation = defaults.rotation
        self.bus_speed = defaults.bus_speed
        self.battery_divider = defaults.battery_divider  # 0 for the board's usual one
        self.reversed: tuple[str, ...] = ()  # the stick's axes that run the other way
        self.given: tuple[str, ...] = ()  # the keys that settings.toml has
        self.learned: dict[str, str] = {}
        self.doubt_ticks = 0  # for `Host`, which explains it
        self.claims: dict[str, Any] = {}  # the display's bus and pins, which a second driver can use again
        self.led: Led | None = None  # the board's own, once it has been claimed
        self.errors: list[str] = []

    def uses_spi(self) -> bool:
        return "SCK" in self.pins or "MOSI" in self.pins

    def in_colour(self) -> bool:
        return self.display not in OLEDS


def pin(wiring: Wiring, key: str) -> Pin:
    import board

    found: Pin = getattr(board, wiring.pins[key])
    return found
