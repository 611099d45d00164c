"""Finds the wiring and the display. None of this stays in memory."""

from __future__ import annotations

from firmware.wiring.boards import BOARDS
from firmware.wiring.connect import open_display, read_wiring

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.picture.surface import Surface
    from firmware.parts import AnyDisplay
    from firmware.wiring import Wiring


def find_parts(settings: str, preset: str, will_play: bool = True) -> tuple[Wiring, AnyDisplay, Surface] | None:
    """The wiring, display and canvas; or None after a mistake in the settings, which has then been reported."""
    wiring = read_wiring(settings, preset)
    if wiring.errors:
        from firmware.trouble import report_settings

        report_settings(wiring)
        return None
    try:
        display = open_display(wiring)
    except (RuntimeError, ValueError, OSError):
        display = None
    if not display or not display.connect():
        from firmware.trouble import wait_for_display

        display = wait_for_display(wiring, display)
    if will_play and wiring.uses_spi() and not BOARDS[wiring.preset].board_id:  # a built-in display is surely there
        from firmware.parts.status_led import open_led

        led = open_led(wiring)
        if led:
            wiring.led = led
            from firmware.parts.heartbeat import start_heartbeat

            start_heartbeat(display, led)
    return wiring, display, display.canvas()
