"""Looks for an OLED on other pins than the preset's. It drives only pins that have pull-ups, as an I2C module's do."""

from __future__ import annotations

import os

import board
from digitalio import Pull

from firmware.wiring import learned
from firmware.wiring.connect import open_display
from firmware.wiring.free_pins import free_pins, held_against

TYPE_CHECKING = False
if TYPE_CHECKING:
    from microcontroller import Pin

    from core.saves.journal import Journal
    from firmware.parts import AnyDisplay
    from firmware.wiring import Wiring

_OWN_BUSES = (("SDA", "SCL"), ("SDA1", "SCL1"))  # the second is the STEMMA socket of a QT Py


def search(wiring: Wiring, journal: Journal | None) -> AnyDisplay | None:
    """If a display answers, `wiring` has its pins from then on, and `journal` keeps them for the next start."""
    before = {key: wiring.pins.pop(key) for key in list(wiring.pins) if key in ("SDA", "SCL")}
    for sda, scl in _pairs(wiring):
        found = {"SDA": learned.name_of(sda), "SCL": learned.name_of(scl)}
        wiring.pins.update(found)
        display = _try_display(wiring)
        del wiring.pins["SDA"], wiring.pins["SCL"]
        if display:
            learned.apply(wiring, wiring.learned | found | {"PRESET": wiring.preset})
            if journal:
                learned.keep(wiring.learned, wiring, journal)
            return display
    wiring.pins.update(before)
    return None


def _try_display(wiring: Wiring) -> AnyDisplay | None:
    try:
        display = open_display(wiring)
        if display.connect():
            return display
    except (RuntimeError, ValueError, OSError):  # CircuitPython knows which pins can make a bus, and drives no others
        pass
    _free_bus(wiring)
    return None


def _free_bus(wiring: Wiring) -> None:
    if "SDA" in wiring.claims:
        wiring.claims.pop("SDA").deinit()


def _pairs(wiring: Wiring) -> list[tuple[Pin, Pin]]:
    _free_bus(wiring)
    given = [getattr(board, name) for key, name in wiring.pins.items() if key in wiring.given]
    pairs = [(getattr(board, sda), getattr(board, scl)) for sda, scl in _OWN_BUSES if hasattr(board, sda)]
    # Other chips make a bus of any two pins, and so would have us try each pair.
    is_rp2 = os.uname()[0].startswith("rp2")
    free = free_pins(wiring, True) if is_rp2 and not hasattr(board, "DISPLAY") else []
    pulled_up = held_against(Pull.DOWN, list(set(free + [pin for pair in pairs for pin in pair]).difference(given)))
    pairs += [(sda, scl) for sda in pulled_up for scl in pulled_up if sda in free and scl in free and sda is not scl]
    return [(sda, scl) for sda, scl in pairs if sda in pulled_up and scl in pulled_up]
