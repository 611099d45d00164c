"""From key events to the app's presses and releases, on terminals with and without releases."""

from __future__ import annotations

from collections.abc import Callable

from core.app import buttons
from core.app.app import App
from core.app.screen import Menu
from core.app.screens.results import ALPHABET, Initials
from sim.terminal.events import Key
from sim.terminal.keymap import Bindings

_BUTTONS = {
    "left": buttons.LEFT, "right": buttons.RIGHT, "down": buttons.DOWN, "up": buttons.TURN, "drop": buttons.DROP,
    "cw": buttons.A, "ccw": buttons.B, "half_turn": buttons.HALF_TURN, "hold": buttons.HOLD, "pause": buttons.START,
    "choose": buttons.CHOOSE, "back": buttons.BACK,
}  # fmt: skip
_REPEAT_IN_MENUS = ("left", "right", "down", "up")
# Keyboards begin to repeat within the first of these, in seconds, and go on faster than the second.
_LONGEST_DELAY, _LONGEST_REPEAT = 1.1, 0.11


class Keys:
    """`commands` carries out the actions that aren't buttons, such as quit."""

    def __init__(self, app: App, bindings: Bindings, commands: dict[str, Callable[[], None]]) -> None:
        self._app, self._commands = app, commands
        self._actions = {key: action for action, keys in bindings.items() for key in keys}
        self.has_releases = False
        self._held: dict[str, int] = {}
        self._last_drop = float("-inf")
        self._in_doubt = False

    def handle(self, key: Key, now: float) -> None:
        if key.motion == "release":
            self.has_releases = True
            self._release(key.name)
            return
        app, action = self._app, self._actions.get(key.name, "")
        repeated = key.motion == "repeat" or key.name in self._held
        if repeated and not (isinstance(app.screen, Menu) and action in _REPEAT_IN_MENUS):
            return
        if action == "drop" and not self.has_releases:
            self._drop(now)
            return
        self.settle(now, interrupted=True)
        if isinstance(app.screen, Initials) and len(key.name) == 1 and key.name.upper() in ALPHABET:
            app.screen.type(key.name.upper())
        elif isinstance(app.screen, Initials) and key.name == "backspace":
            self._tap(buttons.LEFT)
        elif action in self._commands:
            self._commands[action]()
        elif action and self.has_releases:
            self._held[key.name] = _BUTTONS[action]
            app.press(_BUTTONS[action])
            app.held &= ~(1 << buttons.A)  # a keyboard has a key for pause, and needs no chord
        elif action:
            self._tap(_BUTTONS[action])

    def settle(self, now: float, interrupted: bool = False) -> None:
        """Make a drop that was in doubt, once it is clear that no repeat follows it."""
        if self._in_doubt and (interrupted or now - self._last_drop > _LONGEST_REPEAT):
            self._in_doubt = False
            self._tap(buttons.DROP)
        if interrupted:
            self._last_drop = float("-inf")

    def release_all(self) -> None:
        self._in_doubt = False
        for name in list(self._held):
            self._release(name)

    def _drop(self, now: float) -> None:
        """A held key's first repeat looks just like a second tap, until the next repeat follows it."""
        self.settle(now)
        gap, self._last_drop = now - self._last_drop, now
        self._in_doubt = _LONGEST_REPEAT < gap < _LONGEST_DELAY
        if gap >= _LONGEST_DELAY:
            self._tap(buttons.DROP)

    def _tap(self, button: int) -> None:
        self._app.press(button)
        self._app.release(button)

    def _release(self, name: str) -> None:
        button = self._held.pop(name, None)
        if button is not None and button not in self._held.values():
            self._app.release(button)
