"""Buttons through `keypad`, which scans from an interrupt and so misses nothing during a transfer."""

from __future__ import annotations

from time import sleep

from firmware.clock import WRAP_MASK, ticks_ms
from firmware.parts.debounce import Debouncer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from microcontroller import Pin

    from core.app.app import App


class Buttons:
    """Reads key events, debounces them, and passes them to the app."""

    def __init__(self, pins: list[tuple[int, Pin]], app: App) -> None:
        """`pins` pairs each fitted button with its pin."""
        import keypad

        self._buttons = [button for button, _ in pins]
        self._keys = keypad.Keys([pin for _, pin in pins], value_when_pressed=False, pull=True, interval=0.001)
        self._keys.reset()  # or else a button that is already held goes unreported
        self._events = self._keys.events
        self._event = keypad.Event()
        self._debouncer = Debouncer(app)

    def poll(self) -> bool:
        """Pass what has happened on to the app. True if anything had."""
        events, debouncer = self._events, self._debouncer
        if not events:
            if not debouncer.unsettled:
                return False
            debouncer.settle(ticks_ms())
            return True
        event = self._event
        while events.get_into(event):
            debouncer.edge(self._buttons[event.key_number], event.pressed, event.timestamp)
        if events.overflowed:  # releases may be lost; after a reset, held keys report again
            events.clear()
            debouncer.release_all()
            self._keys.reset()
        return True

    def wait(self, since: int, ms: int, nap: float) -> None:
        """Sleep in naps of `nap` seconds until `ms` after `since`, or a button moves."""
        events = self._events
        if self._debouncer.unsettled:
            ms = 1
        while not events and (ticks_ms() - since) & WRAP_MASK < ms:
            sleep(nap)
