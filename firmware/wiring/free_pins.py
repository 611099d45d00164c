"""The pins that an owner may have wired something to, and a way to look at them without driving any."""

from __future__ import annotations

from time import sleep

import board
from digitalio import DigitalInOut, Pull
from microcontroller import Pin

from core.app.buttons import HANDHELD_NAMES
from firmware.wiring.boards import BOARDS
from firmware.wiring.keys import is_guess

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.wiring import Wiring

# How a pin's name may begin, before any digits. A pin with some other name, such as LED or SD_CS, has a use already.
_ON_KEYS = b" KEY BUTTON SW "
_ON_HEADERS = _ON_KEYS + b"GP GPIO IO P D A SDA SCL TX RX SCK MOSI MISO BOOT "
_OPTIONAL = ("BUZZER", "LINK_TX", "LINK_RX")
_SETTLING_MS = 10  # a piezo is a capacitor, which a pull-up takes a few ms to charge


def free_pins(wiring: Wiring, with_optional: bool) -> list[Pin]:
    """The buttons' pins, and all that have no use. `with_optional` adds the default ones for the piezo and the link."""
    buttons, taken = [], []
    for key, name in wiring.pins.items():
        if key in HANDHELD_NAMES:
            buttons.append(getattr(board, name))
        elif not (with_optional and key in _OPTIONAL and is_guess(wiring, key)):
            taken.append(getattr(board, name))
    is_ready_made = BOARDS[wiring.preset].board_id or hasattr(board, "DISPLAY")
    stems, found = _ON_KEYS if is_ready_made else _ON_HEADERS, []
    for name, pin in board.__dict__.items():  # `dir` takes 26 ms  # build: allow
        if isinstance(pin, Pin):
            # The cheap test first, and then in bytes: a board looks each new string up among its names.
            if (name.startswith("GP") and not is_ready_made) or _stem(name.encode()) in stems:
                found.append(pin)
            else:
                taken.append(pin)
    return list(set(found).difference(taken).union(buttons))


def _stem(name: bytes) -> bytes:
    return b" " + name.split(b"_")[0].rstrip(b"0123456789") + b" "


def claim_inputs(pins: list[Pin], pull: Pull) -> dict[Pin, DigitalInOut]:
    """Claim these as inputs, except any that CircuitPython itself uses."""
    claimed = {}
    for pin in pins:
        try:
            claimed[pin] = line = DigitalInOut(pin)
        except ValueError:
            continue
        line.pull = pull
    return claimed


def held_against(pull: Pull, pins: list[Pin]) -> list[Pin]:
    """Those that something holds against the chip's weak resistor: a closed button, or the pull-ups of an I2C bus."""
    lines, resting = claim_inputs(pins, pull), pull == Pull.UP
    held = list(lines)
    for _ in range(_SETTLING_MS):
        held = [pin for pin in held if lines[pin].value != resting]
        if not held:
            break
        sleep(0.001)
    for line in lines.values():
        line.deinit()
    return held
