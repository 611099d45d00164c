"""Buttons through `digitalio`, for Blinka, whose `keypad` has no timestamps and can hang."""

from __future__ import annotations

from time import sleep

from digitalio import DigitalInOut, Pull

from firmware.clock import ticks_ms
from firmware.parts.debounce import Debouncer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from microcontroller import Pin

    from core.app.app import App


class PolledButtons:
    """Does what `Buttons` does, by reading each pin."""

    def __init__(self, pins: list[tuple[int, Pin]], app: App) -> None:
        self._switches = [(button, DigitalInOut(pin)) for button, pin in pins]
        for _, switch in self._switches:
            switch.switch_to_input(Pull.UP)
        self._down = [False] * 8
        self._debouncer = Debouncer(app)

    def poll(self) -> bool:
        now = ticks_ms()
        moved = bool(self._debouncer.unsettled)
        self._debouncer.settle(now)
        for button, switch in self._switches:
            down = not switch.value
            if down != self._down[button]:
                self._down[button], moved = down, True
                self._debouncer.edge(button, down, now)
        return moved

    def wait(self, since: int, ms: int, nap: float) -> None:
        sleep(nap)
