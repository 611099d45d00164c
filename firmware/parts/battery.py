"""The charge of a lithium cell or three AAA cells, where a pin can measure it."""

from __future__ import annotations

import board

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.wiring import Wiring

_MILLIVOLTS = (3400, 3600, 3850)  # for each bar
_PLAUSIBLE = (2500, 4650)  # outside this there is no battery, or USB gives the power


def bars(wiring: Wiring) -> int | None:
    pin = getattr(board, wiring.pins.get("BATTERY", "VOLTAGE_MONITOR"), None)
    if pin is None:
        return None
    try:
        from analogio import AnalogIn

        meter = AnalogIn(pin)
    except (ImportError, NotImplementedError, ValueError):  # no such input here, or the radio has it
        return None
    millivolts = meter.value * 3300 >> 16
    meter.deinit()
    millivolts *= wiring.battery_divider or (3 if board.board_id.startswith("raspberry_pi_pico") else 2)
    if not _PLAUSIBLE[0] <= millivolts <= _PLAUSIBLE[1]:
        return None
    return sum([millivolts >= step for step in _MILLIVOLTS])
