"""What the board has found out about its own wiring. It is kept with the saves, as words such as LEFT=GP3.

Besides the keys of the settings it has PRESET, for which alone the rest holds, and GROUNDED: the pins that are always
low, and so are no held button.
"""

from __future__ import annotations

import board

from core.app.buttons import HANDHELD_NAMES
from firmware.wiring.keys import JOURNAL_KEY, STICK_KEYS, give_pin, is_guess, take_pin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from microcontroller import Pin

    from core.saves.journal import Journal
    from firmware.wiring import Wiring

CONTROL_KEYS = HANDHELD_NAMES + STICK_KEYS


def parse(kept: bytes) -> dict[str, str]:
    return dict([word.split("=") for word in kept.decode().split()])


def apply(wiring: Wiring, learned: dict[str, str]) -> None:
    """Put it over the preset. A default gives up its pin to what was learned, and the settings give up nothing."""
    if learned.get("PRESET") != wiring.preset:
        return
    wiring.learned, pins, given = learned, wiring.pins, wiring.given
    for key in CONTROL_KEYS if has_controls(learned) else ():
        if key not in given:
            pins.pop(key, None)
    for key in CONTROL_KEYS + (() if wiring.uses_spi() or "SDA" in given or "SCL" in given else ("SDA", "SCL")):
        pin = getattr(board, learned.get(key, "?").lstrip("-"), None)  # build: allow
        users = [other for other, name in pins.items() if other != key and getattr(board, name, None) is pin]
        if pin and key not in given and all([_gives_way(wiring, other) for other in users]):
            for other in users:
                take_pin(wiring, other)
            give_pin(wiring, key, learned[key])
    if "DISPLAY" not in given and not wiring.in_colour():
        wiring.display = learned.get("DISPLAY", wiring.display)
    if "ROTATION" not in given:
        wiring.rotation = int(learned.get("ROTATION", wiring.rotation))


def has_controls(learned: dict[str, str]) -> bool:
    return any([key in learned for key in CONTROL_KEYS])


def _gives_way(wiring: Wiring, key: str) -> bool:
    return key not in wiring.given and (key in CONTROL_KEYS or is_guess(wiring, key))


def keep(learned: dict[str, str], wiring: Wiring, journal: Journal) -> None:
    learned["PRESET"] = wiring.preset
    with journal:
        journal.put(
            JOURNAL_KEY, " ".join([f"{key}={learned[key]}" for key in sorted(learned) if learned[key]]).encode()
        )


def name_of(pin: Pin) -> str:
    """Of a pin's names, the one that is most likely printed on the board."""
    names = [name for name, named in board.__dict__.items() if named is pin]  # build: allow
    return min(names, key=lambda name: ("_" in name, name[0] not in "GD", name))
