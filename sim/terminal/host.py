"""The terminal's side of `Host`: a keyboard, and a line for warnings."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from core.app import screens
from core.app.app import App
from core.app.screen import Item, Menu, Screen
from core.saves.journal import Store
from core.words import say
from sim.desktop_host import DesktopHost
from sim.views.bindings import Bindings
from sim.views.hints import KeyUse, key_names

_CONTROLS = (
    KeyUse("left right", "does-move"),
    KeyUse("down", "does-soft-drop"),
    KeyUse("drop", "does-hard-drop"),
    KeyUse("cw", "does-turn-right"),
    KeyUse("ccw", "does-turn-left"),
    KeyUse("half_turn", "does-half-turn"),
    KeyUse("hold", "hold"),
    KeyUse("pause back", "does-pause"),
    KeyUse("restart", "restart"),
    KeyUse("undo", "undo"),
    KeyUse("hint", "does-hint"),
    KeyUse("view", "does-view"),
    KeyUse("quit", "quit"),
)


class TerminalHost(DesktopHost):
    """The desktop's host, with the keyboard's help text, extra menu items and the warning to show."""

    has_releases = False  # until the terminal says otherwise
    _warning, _warning_is_read = "", False

    def __init__(self, store: Store | None, bindings: Bindings) -> None:
        super().__init__(store)
        self._bindings = bindings
        self.swaps_turns: Callable[[], int] = lambda: False
        self.offers: dict[screens.Maker, Callable[..., list[Item]]] = {}  # by screen: more items for its menu
        self.note_releases(False)

    def warn(self, message: str) -> None:
        super().warn(message)
        self._warning, self._warning_is_read = message, False

    def warning_on(self, screen: Screen) -> str:
        """The latest warning. Nobody reads during a game, so it stays until a menu has shown it and play goes on."""
        if isinstance(screen, Menu):
            self._warning_is_read = True
        elif self._warning_is_read:
            self._warning = ""
        return self._warning

    def note_releases(self, has_releases: bool) -> None:
        self.has_releases = has_releases
        self.option_notes = ((say("key-releases"), say("yes" if has_releases else "no")),)
        if not has_releases:
            self.option_notes += ((say("keys-are-taps"), ""),)

    def extra_items(self, app: App, screen: screens.Maker, *about: Any) -> list[Item]:
        own = self.offers[screen](*about) if screen in self.offers else []
        return super().extra_items(app, screen, *about) + own

    def controls(self) -> list[tuple[str, str]]:
        keys = dict(self._bindings)
        if self.swaps_turns():
            keys["cw"], keys["ccw"] = keys["ccw"], keys["cw"]
        keys["cw"] += keys["up"]
        named = {use.word: key_names(keys, use.actions, 3) for use in _CONTROLS}
        return [(names, say(word)) for word, names in named.items() if names]
