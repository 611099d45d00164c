"""A short flash of the LED every two seconds, which shows that the game runs even if its display is dark.

A display on SPI never answers, so the board can't tell whether one is there.
"""

from __future__ import annotations

from firmware.parts import OFF

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.parts import AnyDisplay
    from firmware.parts.status_led import Led

_PERIOD_PINGS, _LIT_PINGS = 60, 3  # the loop pings the display 30 times a second


def start_heartbeat(display: AnyDisplay, led: Led) -> None:
    """Wrap the display's `ping`, so that the loop keeps time for the LED with no code of its own."""
    ping_display, pings = display.ping, 0

    def ping() -> None:
        nonlocal pings
        ping_display()
        pings = _LIT_PINGS if display.light == OFF else (pings + 1) % _PERIOD_PINGS  # it rests while the board sleeps
        if pings == 0 or pings == _LIT_PINGS:  # only then, because a Pico W's LED is slow to reach
            led.value = pings == 0

    display.ping = ping  # type: ignore[method-assign]
