"""Gives an OLED's driver what the settings say of its chip and its glass."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.parts.display import Display
    from firmware.wiring import Wiring

_LINE_OFFSET, _NOT_INVERTED = 0xD3, 0xA6  # commands of every OLED


def adjust(oled: Display, wiring: Wiring) -> None:
    if wiring.display == "ssd1309":
        from firmware.parts.display_ssd1309 import POWER_DOWN, POWER_UP, SET_UP

        oled.set_up, oled.power_up, oled.power_down = SET_UP, POWER_UP, POWER_DOWN
    panel = wiring.panel
    if panel:
        oled.set_up += bytes((_LINE_OFFSET, panel.get("Y_OFFSET", 0), _NOT_INVERTED + panel.get("INVERT", 0)))
    if "X_OFFSET" in panel and wiring.display == "sh1106":
        from firmware.parts.display_sh1106 import SPARE_COLUMNS

        is_mirrored = wiring.rotation in (90, 180)
        oled.margin = SPARE_COLUMNS - panel["X_OFFSET"] if is_mirrored else panel["X_OFFSET"]  # type: ignore[attr-defined]
