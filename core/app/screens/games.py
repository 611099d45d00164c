"""Choosing a game: its rules, then its level and mode."""

from __future__ import annotations

from core import catalog
from core.app import screens
from core.app.choices import last_played
from core.app.screen import Item, Menu
from core.gauges import LEVEL
from core.words import explain, say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from core.app.app import App

# A handheld shows a long list of modes in these groups. One that isn't here goes in the first.
_GROUPS = ("group-score", "group-race", "group-versus", "group-challenge", "group-training")
_MEMBERS = ("", "sprint dig", "versus-easy versus versus-hard", "master survival combo", "finesse practice custom")
_LONG_LIST = 8


def rules_menu(app: App, selected: str = "") -> Menu:
    def item(rules: str) -> Item:
        game = (rules, catalog.modes(rules)[0])
        return Item(say(rules), lambda: _choose_rules(app, rules), about=explain(rules), game=game)

    names = catalog.rule_names()
    items = [item(rules) for rules in names]
    items.append(Item(say("puzzles"), app.opener(screens.puzzles_menu), about=explain("puzzles")))
    return Menu(say("games"), items, app.show_title, cursor=names.index(selected or last_played(app).rules))


def _choose_rules(app: App, rules: str) -> None:
    modes = catalog.modes(rules)
    if len(modes) == 1 and len(catalog.levels(rules, modes[0])) == 1:
        app.play(rules, modes[0])
    else:
        app.show(_ModeMenu(app, rules))


def group_of(mode: str) -> str:
    for group, members in zip(_GROUPS, _MEMBERS):
        if mode in members.split():
            return group
    return _GROUPS[0]


class _ModeMenu(Menu):
    """Lists the modes of one rule set, and its start level."""

    def __init__(self, app: App, rules: str) -> None:
        self._app, self._rules = app, rules
        modes, last = catalog.modes(rules), last_played(app)
        self._levels = catalog.levels(rules, modes[0])
        self._level = last.level if last.rules == rules else self._levels[0]
        items = [Item(say(LEVEL), None, str(self._level), self._change_level, explain(LEVEL))]
        self._last = last.mode if last.rules == rules else modes[0]
        if app.host.groups_modes and len(modes) > _LONG_LIST:
            groups = [group for group in _GROUPS if group in map(group_of, modes)]
            items += [self._group_item(group, modes) for group in groups]
            cursor = groups.index(group_of(self._last))
        else:
            items += [self._item(mode, mode if len(modes) > 1 else "play") for mode in modes]
            cursor = modes.index(self._last)
        items += app.host.extra_items(app, screens.games_menu, rules)
        super().__init__(say(rules), items, app.opener(screens.games_menu, rules), cursor=1 + cursor)

    def _group_item(self, group: str, modes: Sequence[str]) -> Item:
        def choose() -> None:
            members = [mode for mode in modes if group_of(mode) == group]
            cursor = members.index(self._last) if self._last in members else 0
            items = [self._item(mode, mode) for mode in members]
            self._app.show(Menu(say(group), items, lambda: self._app.show(self), cursor=cursor))

        return Item(say(group), choose, about=explain(group))

    def _item(self, mode: str, word: str) -> Item:
        def choose() -> None:
            from core.settings import of_mode  # not at the top: this menu outlasts the next, which loads it too

            if [setting for setting in of_mode(mode) if setting.steps]:
                self._app.open(screens.settings_menu, self._rules, mode, self._app.screen)
            else:
                self._app.play(self._rules, mode, min(self._level, catalog.levels(self._rules, mode)[-1]))

        return Item(say(word), choose, about=explain(mode), game=(self._rules, mode))

    def _change_level(self, step: int) -> str:
        self._level = self._levels[(self._level - self._levels[0] + step) % len(self._levels)]
        return str(self._level)
