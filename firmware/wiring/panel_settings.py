"""The settings for a display's size, offsets and colours."""

from __future__ import annotations

from firmware.wiring.panels import CHIPS, SMALLEST_SIDE, Panel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.wiring import Wiring
    from firmware.wiring.settings import Given

_SWITCH = ("0", "1", "false", "true", "no", "yes", "off", "on")  # CircuitPython 9 has no booleans in this file
ORDERS = ("rgb", "bgr")
_OLED_SIZE = (("WIDTH", 128), ("HEIGHT", 64))


def settle_panel(wiring: Wiring, given: Given) -> None:
    """Put them in `wiring.panel`, and name those that the chip can't follow."""
    if "INVERT" in given.values:
        wiring.panel["INVERT"] = _SWITCH.index(given.choice("INVERT", _SWITCH, "0")) % 2
    if wiring.in_colour():
        _settle_colour(wiring, given)
    else:
        _settle_oled(wiring, given)


def _settle_oled(wiring: Wiring, given: Given) -> None:
    for key, size in _OLED_SIZE:
        if given.values.get(key, str(size)) != str(size):
            given.complain(key, f"the {wiring.display} needs a panel of 128x64; ROTATION stands it upright")
    for key, most in (("X_OFFSET", 4 if wiring.display == "sh1106" else 0), ("Y_OFFSET", 63)):
        if key in given.values:
            wiring.panel[key] = given.number(key, 0, most, 0)
    if "COLOUR_ORDER" in given.values:
        given.complain("COLOUR_ORDER", f"the {wiring.display} has no colours; is DISPLAY right?")


def _settle_colour(wiring: Wiring, given: Given) -> None:
    panel, longest = dict(wiring.panel), CHIPS[wiring.display].memory[0]
    if "COLOUR_ORDER" in given.values:
        panel["COLOUR_ORDER"] = ORDERS.index(given.choice("COLOUR_ORDER", ORDERS, "rgb"))
    for key, least in (("WIDTH", SMALLEST_SIDE), ("HEIGHT", SMALLEST_SIDE), ("X_OFFSET", 0), ("Y_OFFSET", 0)):
        value = given.number(key, least, longest, -1)
        if value >= 0:
            panel[key] = value
    glass = Panel(wiring.display, panel)
    across = ("X_OFFSET", "WIDTH", glass.left, glass.width, glass.room[0])
    down = ("Y_OFFSET", "HEIGHT", glass.top, glass.height, glass.room[1])
    for offset_key, size_key, offset, size, room in (across, down):
        if offset + size > room:
            key = offset_key if offset_key in given.values else size_key
            given.complain(key, f"{size} pixels from {offset} on don't fit: the {wiring.display} has {room} that way")
            return
    wiring.panel = panel
