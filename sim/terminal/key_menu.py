"""The screens on which a key is rebound by pressing it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from core.app.app import App
from core.app.buttons import BACK
from core.app.screen import Item, Menu
from core.words import explain, say
from sim.errors import UserError
from sim.files.folders import keys_file
from sim.terminal import keymap
from sim.terminal.key import NAMED_KEYS, Key
from sim.views.bindings import DEFAULTS, Bindings
from sim.views.hints import HasKeyHints, key_name, key_names, with_arrows


class KeyMenu(Menu):
    """Lists the actions. A change acts at once, and is written to keys.toml."""

    def __init__(self, app: App, bindings: Bindings, changed: Callable[[], None], leave: Callable[[], None]) -> None:
        super().__init__(say("keys"), back=leave)
        self._app, self._bindings, self._changed = app, bindings, changed
        self._list()

    def _list(self) -> None:
        self.items = []
        for action in DEFAULTS:
            keys = with_arrows(key_names(self._bindings, action, 3)) or "-"
            self.items.append(Item(_name_of(action), partial(self._ask, action), keys, about=explain("keys")))
        self.items += [Item(say("usual-keys"), lambda: self._rebind(DEFAULTS)), Item(say("done"), self.back)]

    def _ask(self, action: str) -> None:
        self._app.show(_Listener(action, partial(self._offer, action), self._come_back))

    def _offer(self, action: str, key: str) -> None:
        keys = self._bindings
        other = next((name for name in keys if key in keys[name] and name != action), None)
        if not other:
            self._rebind({action: (key,)})
            return
        rest = tuple(each for each in keys[other] if each != key)
        items = [
            Item(say("take-key"), lambda: self._rebind({action: (key,), other: rest})),
            Item(say("swap-keys"), lambda: self._rebind({action: (key,), other: keys[action][:1] + rest})),
            Item(say("cancel"), self._come_back),
        ]
        notes = [(_name_of(other), with_arrows(key_name(key)))]
        self._app.show(Menu(say("taken-key"), items, self._come_back, notes, cursor=int(not rest)))

    def _rebind(self, changes: Bindings) -> None:
        self._bindings.update(changes)
        self._changed()
        try:
            keymap.write(keys_file(), self._bindings)
        except UserError as error:
            self._app.host.warn(f"these keys last only until you quit: {error}")
        self._list()
        self._come_back()

    def _come_back(self) -> None:
        self._app.show(self)


class _Listener(Menu, HasKeyHints):
    """Waits for any key. Esc cancels, except for the actions that it usually has."""

    def __init__(self, action: str, take: Callable[[str], None], cancel: Callable[[], None]) -> None:
        super().__init__(_name_of(action), [Item(say("cancel"), cancel)], cancel, [(say("press-new-key"), "")])
        self._take, self._takes_escape = take, action in ("back", "pause")

    def take_key(self, key: Key) -> bool:
        if key.bare == "escape" and not self._takes_escape:
            self.press(BACK)
        elif key.bare in NAMED_KEYS or (len(key.bare) == 1 and key.bare.isprintable()):
            self._take(key.bare)
        return True


def _name_of(action: str) -> str:
    return say("action-" + action.replace("_", "-"))
