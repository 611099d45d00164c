"""How the parts are connected. Pins are names here, so that a desktop can check them too."""

from __future__ import annotations

from core.app.buttons import HANDHELD_NAMES

PIN_KEYS = HANDHELD_NAMES + ("SDA", "SCL", "BUZZER", "SCK", "MOSI", "CS", "DC", "RESET", "BATTERY")

# The pins in the order of PIN_KEYS, and the rotation.
PRESETS = {
    "pico": ("GP10 GP11 GP12 GP13 GP14 GP15 GP16 GP17 GP4 GP5 GP18", 90),
    "bonnet": ("D27 D23 D22 D17 D5 D6 - D4 SDA SCL", 0),
    "none": ("", 90),
}


class Wiring:
    def __init__(self, preset: str = "pico") -> None:
        pins, self.rotation = PRESETS[preset]
        self.preset = preset
        self.pins = {key: name for key, name in zip(PIN_KEYS, pins.split()) if name != "-"}
        self.display = "ssd1306"
        self.bus_speed = 400_000
        self.battery_divider = 0  # the board's usual one
        self.errors: list[str] = []

    def uses_spi(self) -> bool:
        return "SCK" in self.pins or "MOSI" in self.pins
