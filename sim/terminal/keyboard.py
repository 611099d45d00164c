"""From key events to the app's presses and releases, on terminals with and without releases."""

from __future__ import annotations

from collections.abc import Callable

from core.app import buttons
from core.app.app import App
from core.app.screen import Menu
from core.app.screens.initials import ALPHABET, Initials
from core.app.screens.play import Play
from sim.terminal.key import KEYPAD_MOVES, KEYPAD_TYPES, LOCK_KEYS, MEDIA_KEYS, MODIFIER_KEYS, Key
from sim.views.bindings import DEFAULTS, Bindings, in_menus

_BUTTONS = {
    "left": buttons.LEFT, "right": buttons.RIGHT, "down": buttons.DOWN, "up": buttons.TURN, "drop": buttons.DROP,
    "cw": buttons.A, "ccw": buttons.B, "half_turn": buttons.HALF_TURN, "hold": buttons.HOLD, "pause": buttons.START,
    "choose": buttons.CHOOSE, "back": buttons.BACK, "restart": buttons.RESTART, "undo": buttons.UNDO,
}  # fmt: skip
_CHORD_BUTTONS = 1 << buttons.A | 1 << buttons.HOLD  # a handheld's chords are turned off: a keyboard has keys for them
_NO_BUTTON = -1  # marks a command's key as held, because Windows sends its repeats as further presses
_NEVER_SENT = {*MODIFIER_KEYS, *LOCK_KEYS, *MEDIA_KEYS, "altgr", "level5_shift"}
_REPEAT_IN_MENUS = ("left", "right", "down", "up")
_REPEAT_IN_STUDY = ("left", "right", "step", "step_back")
# The longest that a system's key repeat takes to start, and the longest between its repeats, in seconds.
_LONGEST_DELAY, _LONGEST_REPEAT = 1.1, 0.11


class Keys:
    """Turns key events into the app's buttons. `commands` carries out the actions that aren't buttons, such as quit."""

    def __init__(self, app: App, bindings: Bindings, commands: dict[str, Callable[[], None]]) -> None:
        self._app, self._commands = app, commands
        self.rebind(bindings)
        self.has_releases = False
        self._held: dict[str, int] = {}
        self._last_drop = float("-inf")
        self._drop_is_pending = False

    def rebind(self, bindings: Bindings) -> None:
        self._in_play, self._in_menus = _by_key(bindings), _by_key(in_menus(bindings))
        for key in MODIFIER_KEYS:  # or the Ctrl of Ctrl-C would leave the menu first
            self._in_menus.pop(key, None)

    def handle(self, key: Key, now: float) -> None:
        if key.motion == "release":
            self.has_releases = True
            self._release(key.bare)
            return
        app, action = self._app, self._action(key)
        repeated = key.motion == "repeat" or key.bare in self._held
        if repeated and not (self._repeats(action) or key.bare == "backspace" and hasattr(app.screen, "take_key")):
            return
        take_key = getattr(app.screen, "take_key", None)  # a screen on which something is typed
        if take_key and take_key(key):
            if self.has_releases:
                self._held[key.bare] = _NO_BUTTON
            return
        if action == "drop" and not self.has_releases:
            self._drop(now)
            return
        self.settle(now, interrupted=True)
        typed = (key.aliases[0] if key.bare in KEYPAD_TYPES and key.aliases else key.latin).upper()
        if isinstance(app.screen, Initials) and len(typed) == 1 and typed in ALPHABET:
            app.screen.type(typed)
        elif isinstance(app.screen, Initials) and key.bare == "backspace":
            self._tap(buttons.LEFT)
        elif action in self._commands:
            self._commands[action]()
            if self.has_releases:
                self._held[key.bare] = _NO_BUTTON
        elif action in _BUTTONS and self.has_releases:
            self._held[key.bare] = _BUTTONS[action]
            app.press(_BUTTONS[action])
            app.held &= ~_CHORD_BUTTONS
        elif action in _BUTTONS:
            self._tap(_BUTTONS[action])

    def is_chord(self, key: Key, letter: str) -> bool:
        """Whether this is Ctrl and that letter, and not two of the game's keys that happen to be down together."""
        if key.motion != "press" or not key.name.startswith("ctrl_") or key.latin != letter:
            return False
        return not (self._action(key) and ("left_ctrl" in self._held or "right_ctrl" in self._held))

    def settle(self, now: float, interrupted: bool = False) -> None:
        """Make a pending hard drop, once it is clear that it was a tap and not a repeat."""
        if self._drop_is_pending and (interrupted or now - self._last_drop > _LONGEST_REPEAT):
            self._drop_is_pending = False
            self._tap(buttons.DROP)
        if interrupted:
            self._last_drop = float("-inf")

    def release_all(self) -> None:
        self._drop_is_pending = False
        for name in list(self._held):
            self._release(name)

    def _repeats(self, action: str) -> bool:
        screen = self._app.screen
        if isinstance(screen, Menu) or hasattr(screen, "take_key"):
            return action in _REPEAT_IN_MENUS
        return not isinstance(screen, Play) and action in _REPEAT_IN_STUDY

    def _action(self, key: Key) -> str:
        actions = self._in_play if isinstance(self._app.screen, Play) else self._in_menus
        names = key.names
        if not self.has_releases:  # such terminals send a keypad key as the digit or arrow on it
            names += tuple(name for name in KEYPAD_TYPES if key.bare in (KEYPAD_TYPES[name], KEYPAD_MOVES.get(name)))
        return next((actions[name] for name in names if name in actions), "")

    def _drop(self, now: float) -> None:
        """Hard drop without key releases.

        A held key's first repeat looks like a second tap, so wait to see if more come.
        """
        self.settle(now)
        gap, self._last_drop = now - self._last_drop, now
        self._drop_is_pending = _LONGEST_REPEAT < gap < _LONGEST_DELAY
        if gap >= _LONGEST_DELAY:
            self._tap(buttons.DROP)

    def _tap(self, button: int) -> None:
        self._app.press(button)
        self._app.release(button)

    def _release(self, name: str) -> None:
        button = self._held.pop(name, _NO_BUTTON)
        if button != _NO_BUTTON and button not in self._held.values():
            self._app.release(button)


def _by_key(bindings: Bindings) -> dict[str, str]:
    return {key: action for action, keys in bindings.items() for key in keys}


def stand_ins(bindings: Bindings) -> Bindings:
    """For a terminal without key releases: the usual keys, for each action whose own keys it never reports."""
    taken = _by_key(bindings)
    unseen = [action for action, keys in bindings.items() if keys and set(keys) <= _NEVER_SENT]
    return {action: tuple(key for key in DEFAULTS[action] if key not in taken) for action in unseen}
