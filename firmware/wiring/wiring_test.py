"""The screen for B held at power-on, which shows whether each button works."""

from __future__ import annotations

from core.app.buttons import DOWN, HANDHELD_NAMES, A, B
from core.app.screen import Item, Menu
from core.words import say
from firmware.wiring.keys import STICK_OF

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.app.app import App
    from firmware.wiring import Wiring

_NOTES = (523, 587, 659, 698, 784, 880, 988, 1047)
_LEAVE_TICKS = 60
_STUCK_TICKS = 3 * 60


class WiringTest(Menu):
    """A line for each button. A press lights its line and sounds its note, and a button that stays down is STUCK."""

    def __init__(self, app: App, wiring: Wiring) -> None:
        self._pins = [
            wiring.pins.get(key) or wiring.pins.get(STICK_OF.get(key, ""), say("none")) for key in HANDHELD_NAMES
        ]
        items = [Item(key, value=pin) for key, pin in zip(HANDHELD_NAMES, self._pins)]
        notes = ["press-each-key", "hold-to-end"] + ["hold-to-set-up"] * bool(app.host.set_up)
        super().__init__(say("wiring-test"), items, notes=[(say(note), "") for note in notes])
        self._app = app
        app.next_screen = None  # a stuck A or Start has already chosen something on the title
        self._held_ticks: dict[int, int] = {}  # for each button that is down, how long it has been
        self.press(B)
        for button in range(len(HANDHELD_NAMES)):
            if button != B and app.held >> button & 1:
                self._held_ticks[button] = _STUCK_TICKS
                self._mark_stuck(button)
        self._may_leave = False  # not before a new press, or a stuck A would end the test as it begins

    def press(self, button: int) -> None:
        self._held_ticks[button], self._may_leave = 0, True
        self.cursor, self.tone = button, _NOTES[button]
        self.items[button].label = say("key-ok", HANDHELD_NAMES[button])
        self.version += 1

    def release(self, button: int) -> None:
        self._held_ticks.pop(button, None)
        self.items[button].value = self._pins[button]
        if button == self.cursor:
            self.cursor, self.tone = -1, 0
        self.version += 1

    def tick(self) -> None:
        held = self._held_ticks
        for button in list(held):
            held[button] += 1
            if held[button] == _STUCK_TICKS:
                self._mark_stuck(button)
        if self._may_leave and min(held.get(A, 0), held.get(B, 0)) == _LEAVE_TICKS:  # whatever else is down
            self._app.show_title()
        chord = (held.get(A, 0), held.get(DOWN, 0))
        if min(chord) == _LEAVE_TICKS and max(chord) < _STUCK_TICKS and self._app.host.set_up:
            self._app.open(self._app.host.set_up)

    def _mark_stuck(self, button: int) -> None:
        item = self.items[button]
        item.label, item.value = HANDHELD_NAMES[button], say("key-stuck")
        if button == self.cursor:
            self.tone = 0
        self.version += 1
