"""An analogue thumbstick as the four directions, beside the buttons."""

from __future__ import annotations

from time import sleep

from analogio import AnalogIn

from core.app.buttons import DOWN, LEFT, RIGHT, UP
from firmware.clock import WRAP_MASK, ticks_ms
from firmware.parts.buttons import Buttons
from firmware.wiring import pin
from firmware.wiring.keys import STICK_KEYS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from microcontroller import Pin

    from core.app.app import App
    from firmware.wiring import Wiring

CENTRE = 32768
# A push counts from half way out, and lasts until the stick is nearly back. The gap between them stops chatter.
PUSHED, RELEASED = 16384, 9000
_NONE = -1


class StickButtons(Buttons):
    """Holds one direction at a time, so that a push to the left and a little up is no hard drop."""

    def __init__(self, pins: list[tuple[int, Pin]], app: App, wiring: Wiring) -> None:
        super().__init__(pins, app)
        self._axes = []  # each has its meter, and the buttons for a low and for a high voltage
        for key, (low, high) in zip(STICK_KEYS, ((LEFT, RIGHT), (UP, DOWN))):
            if key in wiring.pins:
                meter = AnalogIn(pin(wiring, key))
                self._axes.append((meter, high, low) if key in wiring.reversed else (meter, low, high))
        self._held = _NONE

    def poll(self) -> bool:
        direction = self._direction()
        if direction == self._held:
            return Buttons.poll(self)
        if self._held != _NONE:
            self._debouncer.edge(self._held, False, ticks_ms())
        if direction != _NONE:
            self._debouncer.edge(direction, True, ticks_ms())
        self._held = direction
        return True

    def wait(self, since: int, ms: int, nap: float) -> None:
        if self._debouncer.unsettled:
            ms = 1
        while not self._events and self._direction() == self._held and (ticks_ms() - since) & WRAP_MASK < ms:
            sleep(nap)

    def _direction(self) -> int:
        found, furthest = _NONE, PUSHED
        for meter, low, high in self._axes:
            tilt = meter.value - CENTRE
            direction = high if tilt > 0 else low
            if direction == self._held and abs(tilt) > RELEASED:
                return direction
            if abs(tilt) > furthest:
                found, furthest = direction, abs(tilt)
        return found
