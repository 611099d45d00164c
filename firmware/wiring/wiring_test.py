"""The screen for B held at power-on: each button lights its line and sounds its own note."""

from __future__ import annotations

from core.app.buttons import HANDHELD_NAMES, A, B
from core.app.screen import Item, Menu
from core.words import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.app.app import App
    from firmware.wiring import Wiring

_NOTES = (523, 587, 659, 698, 784, 880, 988, 1047)
_LEAVE_TICKS = 60


class WiringTest(Menu):
    def __init__(self, app: App, wiring: Wiring) -> None:
        items = [Item(key, value=wiring.pins.get(key, say("none"))) for key in HANDHELD_NAMES]
        super().__init__(say("wiring-test"), items, notes=[(say("press-each-key"), ""), (say("hold-to-end"), "")])
        self._app = app
        self._both_ticks = 0
        self.press(B)

    def press(self, button: int) -> None:
        self.cursor, self.tone = button, _NOTES[button]
        self.items[button].label = say("key-ok", HANDHELD_NAMES[button])
        self.version += 1

    def release(self, button: int) -> None:
        if button == self.cursor:
            self.cursor, self.tone = -1, 0
            self.version += 1

    def tick(self) -> None:
        self._both_ticks = self._both_ticks + 1 if self._app.held == 1 << A | 1 << B else 0
        if self._both_ticks == _LEAVE_TICKS:
            self._app.show_title()
