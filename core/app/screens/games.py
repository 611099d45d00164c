"""Choosing a game: its rules, then its mode and level."""

from __future__ import annotations

from core import catalog
from core.app.screen import Item, Menu
from core.app.screens.title import last_played

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.app.app import App


def rules_menu(app: App, selected: str = "") -> Menu:
    def item(rules: str) -> Item:
        return Item(rules.upper(), lambda: _choose_rules(app, rules))

    names = catalog.rule_names()
    cursor = names.index(selected or last_played(app).rules)
    return Menu("GAMES", [item(rules) for rules in names], app.show_title, cursor=cursor)


def _choose_rules(app: App, rules: str) -> None:
    modes = catalog.modes(rules)
    if len(modes) == 1 and len(catalog.levels(rules, modes[0])) == 1:
        app.play(rules, modes[0])
    else:
        app.show(_ModeMenu(app, rules))


class _ModeMenu(Menu):
    def __init__(self, app: App, rules: str) -> None:
        self._app, self._rules = app, rules
        modes, last = catalog.modes(rules), last_played(app)
        self._levels = catalog.levels(rules, modes[0])
        self._level = last.level if last.rules == rules else self._levels[0]
        items = [Item("LEVEL", None, str(self._level), self._change_level)]
        items += [self._item(mode) for mode in modes]
        cursor = 1 + (modes.index(last.mode) if last.rules == rules else 0)
        super().__init__(rules.upper(), items, lambda: app.show(rules_menu(app, rules)), cursor=cursor)

    def _item(self, mode: str) -> Item:
        def play() -> None:
            self._app.play(self._rules, mode, min(self._level, catalog.levels(self._rules, mode)[-1]))

        return Item(catalog.title(self._rules, mode) if len(catalog.modes(self._rules)) > 1 else "PLAY", play)

    def _change_level(self, step: int) -> str:
        self._level = self._levels[(self._level - self._levels[0] + step) % len(self._levels)]
        return str(self._level)
