"""The keys of a wiring, and the ways to give and take their pins. Only power-on needs these."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.wiring import Wiring

NEEDED_BUTTONS = ("LEFT", "RIGHT", "DOWN", "A")
STICK_KEYS = ("STICK_X", "STICK_Y")  # their voltages rise to the right, and downwards
STICK_OF = {"LEFT": "STICK_X", "RIGHT": "STICK_X", "UP": "STICK_Y", "DOWN": "STICK_Y"}
LINK_KEYS = ("LINK_TX", "LINK_RX")
JOURNAL_KEY, ASKED_KEY = "wiring", "wiring wanted"  # in the saves: what was learned, and a request to learn again


def give_pin(wiring: Wiring, key: str, name: str) -> None:
    """A minus before the name reverses an axis of the stick."""
    if key in STICK_KEYS and name.startswith("-"):
        name = name[1:]
        wiring.reversed += (key,)
    wiring.pins[key] = name


def take_pin(wiring: Wiring, key: str) -> None:
    for each in LINK_KEYS if key in LINK_KEYS else (key,):
        wiring.pins.pop(each, None)


def has_button(wiring: Wiring, key: str) -> bool:
    return key in wiring.pins or STICK_OF.get(key) in wiring.pins


def is_guess(wiring: Wiring, key: str) -> bool:
    """Whether this is only our default for a home-made handheld, and so may be searched for or learned."""
    return wiring.preset in ("pico", "none") and key not in wiring.given
