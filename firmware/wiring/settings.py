"""Turns a settings.toml into a wiring, and names each mistake. The board and `pocketmino check` both use this."""

from __future__ import annotations

from core.app.buttons import HANDHELD_NAMES
from firmware.wiring import OLEDS, Wiring
from firmware.wiring.boards import BOARDS, I2C_SPEED, LCD_SPEED, OLED_SPI_SPEED
from firmware.wiring.keys import LINK_KEYS, NEEDED_BUTTONS, STICK_KEYS, STICK_OF, give_pin, is_guess, take_pin
from firmware.wiring.settings_file import PREFIX, distance, entries

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    PinFinder = Callable[[str, str], object]  # from the preset and a name to the pin, or None
    Inspector = Callable[[Wiring], list[tuple[list[str], str]]]  # finds more problems, each with the keys at fault

_PARTS = "SDA SCL BUZZER SCK MOSI CS DC RESET BATTERY BACKLIGHT SPEAKER_ENABLE LIGHTS LINK_TX LINK_RX"
PIN_KEYS = HANDHELD_NAMES + tuple(_PARTS.split()) + STICK_KEYS
# These are reported if they lack the prefix.
_TELLING_KEYS = HANDHELD_NAMES + tuple((_PARTS + " PRESET DISPLAY ROTATION BUS_SPEED BATTERY_DIVIDER").split())
PANEL_KEYS = ("WIDTH", "HEIGHT", "X_OFFSET", "Y_OFFSET", "INVERT", "COLOUR_ORDER")
_KEYS = _TELLING_KEYS + STICK_KEYS + PANEL_KEYS
_I2C_NEEDS = ("SDA", "SCL")
_SPI_NEEDS = ("SCK", "MOSI", "DC")
_TURNS = ("0", "90", "180", "270")
_DISPLAY_PINS = _I2C_NEEDS + _SPI_NEEDS + ("CS", "RESET", "BACKLIGHT")
_DISPLAYS = OLEDS + ("st7789", "st7735", "ili9341", "gc9107")


def resolve(
    data: bytes, find_pin: PinFinder, preset: str = "pico", inspect: Inspector | None = None, has_learned: bool = False
) -> Wiring:
    """The wiring that the file gives. Its mistakes are listed in `errors`, and the rest of it still applies.

    If the board `has_learned` its buttons, the default ones no longer count.
    """
    errors: list[str] = []
    given = Given(data, errors)
    if BOARDS[preset].board_id and ("SDA" in given.values or "SCK" in given.values):
        preset = "pico"  # the owner has wired a display of their own, and listed what differs from ours
    wiring = Wiring(given.choice("PRESET", sorted(BOARDS), preset))
    wiring.errors, wiring.given = errors, tuple(given.values)
    wiring.battery_divider = given.number("BATTERY_DIVIDER", 1, 10, wiring.battery_divider)
    had_spi = wiring.uses_spi()
    for key in PIN_KEYS:
        if key in given.values:
            give_pin(wiring, key, given.values[key].upper())
            if wiring.pins[key] in ("", "NONE"):
                del wiring.pins[key]
    _settle_display(wiring, given, had_spi)
    _make_way(wiring, find_pin, has_learned)
    _settle_link(wiring, given, find_pin)
    _check_pins(wiring, given, find_pin)
    _check_bare_keys(wiring, given, find_pin)
    for keys, problem in inspect(wiring) if inspect else ():
        given.complain(max([(given.lines.get(key, 0), key) for key in keys])[1], problem)
    return wiring


def _settle_display(wiring: Wiring, given: Given, had_spi: bool) -> None:
    usual = wiring.display
    wiring.display = given.choice("DISPLAY", _DISPLAYS, usual)
    in_colour = wiring.in_colour()
    wiring.rotation = int(given.choice("ROTATION", _TURNS, "0" if in_colour else str(wiring.rotation)))
    if wiring.display != usual:
        wiring.panel = {}
    if [key for key in PANEL_KEYS if key in given.values]:
        from firmware.wiring.panel_settings import settle_panel

        settle_panel(wiring, given)
    if wiring.uses_spi():
        if not had_spi or wiring.display != usual:
            wiring.bus_speed = _usual_speed(wiring)
        wiring.bus_speed = given.number("BUS_SPEED", 100_000, LCD_SPEED if in_colour else 10_000_000, wiring.bus_speed)
        for key in _I2C_NEEDS:
            if wiring.pins.pop(key, None) and had_spi:
                given.complain(key, f"the display of {wiring.preset} is on SPI; for your own, use the preset none")
    else:
        wiring.bus_speed = given.number("BUS_SPEED", 10_000, 1_000_000, I2C_SPEED)
        if in_colour:
            given.complain("DISPLAY", f"the {wiring.display} is on SPI, and needs " + ", ".join(_SPI_NEEDS))


def _usual_speed(wiring: Wiring) -> int:
    if not wiring.in_colour():
        return OLED_SPI_SPEED
    from firmware.wiring.panels import CHIPS

    return CHIPS[wiring.display].speed


def _make_way(wiring: Wiring, find_pin: PinFinder, has_learned: bool) -> None:
    """A default button or piezo gives its pin up to the file's display or stick. The set-up finds it again."""
    pins = {key: find_pin(wiring.preset, name) for key, name in wiring.pins.items()}
    wanted = [pins[key] for key in wiring.given if key in pins and (has_learned or key in _DISPLAY_PINS + STICK_KEYS)]
    for key in HANDHELD_NAMES + ("BUZZER",):
        if key in pins and is_guess(wiring, key) and pins[key] in wanted:
            take_pin(wiring, key)


def _settle_link(wiring: Wiring, given: Given, find_pin: PinFinder) -> None:
    """Drop the link's pins if the file turns either off, or if a default one is missing or has another use."""
    pins = wiring.pins
    asked = [key for key in LINK_KEYS if key in given.values]
    others = [find_pin(wiring.preset, name) for key, name in pins.items() if key not in LINK_KEYS]
    defaults = [find_pin(wiring.preset, pins[key]) for key in LINK_KEYS if key in pins and not asked]
    if any([key not in pins for key in asked] + [pin is None or pin in others for pin in defaults]):
        for key in LINK_KEYS:
            pins.pop(key, None)


def _check_pins(wiring: Wiring, given: Given, find_pin: PinFinder) -> None:
    # What the file leaves open on a home-made handheld, the board can find for itself.
    needed = tuple(
        [key for key in NEEDED_BUTTONS if not is_guess(wiring, key) and STICK_OF.get(key) not in wiring.pins]
    )
    if wiring.uses_spi():
        needed += _SPI_NEEDS
    elif not all([is_guess(wiring, key) for key in _I2C_NEEDS]):
        needed += _I2C_NEEDS
    needed += LINK_KEYS if any([key in wiring.pins for key in LINK_KEYS]) else ()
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


def _check_bare_keys(wiring: Wiring, given: Given, find_pin: PinFinder) -> None:
    """Report a key that lacks our prefix but has a value that suits it. Any other is another program's."""
    for line, key, value in given.bare:
        if key in PIN_KEYS:
            fits = value.upper() == "NONE" or find_pin(wiring.preset, value.upper()) is not None
        elif key in ("PRESET", "DISPLAY"):
            fits = value.lower() in BOARDS or value.lower() in _DISPLAYS
        else:
            fits = value.replace("_", "").isdigit()
        if fits and key not in given.values:
            wiring.errors.append(f"line {line}: write {PREFIX}{key}; if {key} is another program's, set both")


def _suggestion(written: str) -> str:
    """The key that was probably meant: one with the same letters, or with at most one in three different."""
    slack = 0 if written.startswith(PREFIX) else 3  # for the mistakes in the prefix
    for edits, known in sorted([(distance(written, PREFIX + known), known) for known in _KEYS]):
        if edits <= len(known) // 3 + slack or sorted(written) == sorted(PREFIX + known):
            return f"did you mean {PREFIX}{known}?"
    return "docs/build.md lists the keys"


class Given:
    """The file's values and line numbers, by key without its prefix."""

    def __init__(self, data: bytes, errors: list[str]) -> None:
        self._errors = errors
        self.values: dict[str, str] = {}
        self.lines: dict[str, int] = {}
        self.bare: list[tuple[int, str, str]] = []  # the entries that lack the prefix
        for line, written, value in entries(data, errors, _TELLING_KEYS):
            key = written[len(PREFIX) :]
            if written in _TELLING_KEYS:
                self.bare.append((line, written, value))
            elif not written.startswith(PREFIX) or key not in _KEYS:
                errors.append(f"line {line}: there is no key {written}; {_suggestion(written)}")
            elif key in self.values:
                errors.append(f"line {line}: {written} is already set on line {self.lines[key]}")
            else:
                self.values[key], self.lines[key] = value, line

    def complain(self, key: str, problem: str) -> None:
        where = f"line {self.lines[key]}: " if key in self.lines else ""
        self._errors.append(f"{where}{PREFIX}{key}: {problem}")

    def choice(self, key: str, choices: Sequence[str], default: str) -> str:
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
