"""From a settings.toml to a wiring, with each mistake named. The board and `pocketmino check` both use this."""

from __future__ import annotations

from firmware.wiring import PIN_KEYS, PRESETS, Wiring
from firmware.wiring.settings_file import PREFIX, distance, entries

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    PinFinder = Callable[[str, str], object]  # from the preset and a name to the pin, or None

_KEYS = PIN_KEYS + ("PRESET", "DISPLAY", "ROTATION", "BUS_SPEED", "BATTERY_DIVIDER")
_SIX_BUTTONS = PIN_KEYS[:6]
_SPI_NEEDS = ("SCK", "MOSI", "DC", "CS")
_SPI_SPEED = 8_000_000


def resolve(data: bytes, find_pin: PinFinder, preset: str = "pico") -> Wiring:
    """Whatever is wrong is in the result's `errors`, and the rest is still resolved."""
    errors: list[str] = []
    given = _Given(data, errors)
    wiring = Wiring(given.choice("PRESET", sorted(PRESETS), preset))
    wiring.errors = errors
    wiring.display = given.choice("DISPLAY", ["ssd1306", "sh1106"], wiring.display)
    wiring.rotation = int(given.choice("ROTATION", ["0", "90", "180", "270"], str(wiring.rotation)))
    wiring.battery_divider = given.number("BATTERY_DIVIDER", 1, 10, 0)
    for key in PIN_KEYS:
        if key in given.values:
            wiring.pins[key] = given.values[key].upper()
            if wiring.pins[key] in ("", "NONE"):
                del wiring.pins[key]
    if wiring.uses_spi():
        wiring.bus_speed = given.number("BUS_SPEED", 100_000, 10_000_000, _SPI_SPEED)
        wiring.pins = {key: name for key, name in wiring.pins.items() if key not in ("SDA", "SCL")}
        if wiring.display != "ssd1306":
            given.complain("DISPLAY", "only an ssd1306 works on SPI")
    else:
        wiring.bus_speed = given.number("BUS_SPEED", 10_000, 1_000_000, wiring.bus_speed)
    _check_pins(wiring, given, find_pin)
    return wiring


def _check_pins(wiring: Wiring, given: _Given, find_pin: PinFinder) -> None:
    needed = _SIX_BUTTONS + (_SPI_NEEDS if wiring.uses_spi() else ("SDA", "SCL"))
    users: list[tuple[object, str]] = []
    # The preset's pins come first, so that a clash is blamed on a line of the file.
    for _, _, key in sorted([(given.lines.get(key, 0), at, key) for at, key in enumerate(PIN_KEYS)]):
        name = wiring.pins.get(key)
        pin = find_pin(wiring.preset, name) if name else None
        if pin is None:
            wiring.pins.pop(key, None)
            if name and key in given.lines:
                given.complain(key, f"the board has no pin {name}")
            elif key in needed:
                given.complain(key, "it needs a pin" + (f", and the board has no {name}" if name else ""))
            continue
        for other_pin, other in users:
            if other_pin == pin:
                where = f"on line {given.lines[other]}" if other in given.lines else "by default"
                given.complain(key, f"{name} is used twice: {PREFIX}{other} has it {where}")
                break
        users.append((pin, key))


class _Given:
    """The file's values and line numbers, by key without its prefix."""

    def __init__(self, data: bytes, errors: list[str]) -> None:
        self._errors = errors
        self.values: dict[str, str] = {}
        self.lines: dict[str, int] = {}
        for line, written, value in entries(data, errors):
            key = written[len(PREFIX) :]
            if not written.startswith(PREFIX) or key not in _KEYS:
                nearest = min([(distance(written, PREFIX + known), known) for known in _KEYS])[1]
                errors.append(f"line {line}: there is no key {written}; did you mean {PREFIX}{nearest}?")
            elif key in self.values:
                errors.append(f"line {line}: {written} is already set on line {self.lines[key]}")
            else:
                self.values[key], self.lines[key] = value, line

    def complain(self, key: str, problem: str) -> None:
        where = f"line {self.lines[key]}: " if key in self.lines else ""
        self._errors.append(f"{where}{PREFIX}{key}: {problem}")

    def choice(self, key: str, choices: list[str], default: str) -> str:
        value = self.values.get(key, default).lower()
        if value in choices:
            return value
        value = value or "an empty value"
        self.complain(key, f"{value} isn't one of {', '.join(choices)}")
        return default

    def number(self, key: str, lowest: int, highest: int, default: int) -> int:
        if key not in self.values:
            return default
        digits = self.values[key].replace("_", "")
        if digits.isdigit() and lowest <= int(digits) <= highest:
            return int(digits)
        self.complain(key, f"{self.values[key]} isn't a whole number from {lowest} to {highest}")
        return default
