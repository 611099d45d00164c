"""Finds the wiring and the display. None of this stays in memory."""

from __future__ import annotations

from core.loader import load
from firmware.wiring.boards import BOARDS
from firmware.wiring.connect import open_display, read_wiring

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.picture.surface import Surface
    from firmware.parts import AnyDisplay
    from firmware.wiring import Wiring


def find_parts(settings: str, preset: str, will_play: bool = True) -> tuple[Wiring, AnyDisplay, Surface] | None:
    """The result is None after a mistake in the settings, which has then been reported."""
    wiring = read_wiring(settings, preset)
    if wiring.errors:
        load("firmware.trouble", "report_settings")(wiring)
        return None
    try:
        display = open_display(wiring)
    except (RuntimeError, ValueError, OSError):
        display = None
    if not display or not display.connect():
        display = load("firmware.trouble", "wait_for_display")(wiring, display)
    if will_play and wiring.uses_spi() and not BOARDS[wiring.preset].board_id:  # a built-in display is surely there
        led = load("firmware.parts.status_led", "open_led")(wiring)
        if led:
            wiring.outputs["LED"] = led
            load("firmware.parts.heartbeat", "start_heartbeat")(display, led)
    return wiring, display, display.canvas()
