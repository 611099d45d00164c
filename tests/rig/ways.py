"""The ways to every screen and game, found by trying each choice on the desktop: a new one joins by itself."""

from __future__ import annotations

import inspect
from collections import deque
from dataclasses import dataclass

from core import catalog
from core.app import screens
from core.app.screen import Menu
from core.app.screens.title import DEMO_AFTER_TICKS
from core.saves import scores
from core.saves.journal import Store
from core.words import say
from tests.helpers import Player

MAKERS = {maker for maker in vars(screens).values() if inspect.isfunction(maker)}
# Any other screen that the search misses fails the tour. No choice leads to a notice, test_memory.py has empty tables
# for initials, and test_link.py has a cable.
NOT_CHOSEN = {screens.notice_menu, screens.initials_menu}
NOT_CHOSEN |= {screen for screen in MAKERS if screen.__name__.startswith("link_")}
IDLE = "(wait)"
_BUTTONS = ("(start)", "(up)", "(a)")  # what is tried on a screen that is no menu
DEEPEST = 9


@dataclass(frozen=True)
class Plan:
    to_screens: list[tuple[str, ...]]
    to_games: dict[tuple[str, str], tuple[str, ...]]


class _Twin(Player):
    """The same app on the desktop, noting which screens it opens."""

    def __init__(self, nvm, route):
        store = Store()
        store.replace(nvm)
        super().__init__(store)
        self.opened = {screens.title_menu}
        open_screen = self.app.open
        self.app.open = lambda screen, *arguments: (self.opened.add(screen), open_screen(screen, *arguments))[1]
        for step in route:
            self.take(step)

    def take(self, step):
        if step == IDLE:
            self.wait(DEMO_AFTER_TICKS + 1)
        elif step in _BUTTONS:
            self.tap(step.strip("()").upper())
        else:
            self.choose(step)

    def steps(self):
        if isinstance(self.screen, Menu):
            return [item.label for item in self.screen.items if item.choose]
        return _BUTTONS

    def game(self):
        setup = self.screen.game.setup if hasattr(self.screen, "recorder") else None
        return setup and (setup.rules, setup.mode)

    def look(self):
        menu = (self.screen.title, *self.labels()) if isinstance(self.screen, Menu) else ()
        return type(self.screen).__name__, self.game(), menu


def plan(nvm):
    """The shortest way from the title to each screen, each class of screen, and each game."""
    title = _Twin(nvm, ())
    totals = scores.totals(title.app.journal)
    waiting = deque([(IDLE,), *((step,) for step in title.steps())])
    looks, reached, routes, games = {title.look()}, {screens.title_menu, title.look()[0]}, [], {}
    while waiting:
        route = waiting.popleft()
        twin = _Twin(nvm, route)
        is_last_played = len(route) == 1 and screens.new_game in twin.opened  # whose label changes on the way
        has_erased = scores.totals(twin.app.journal)[0] < totals[0]
        if is_last_played or has_erased:
            continue
        if new := {*twin.opened, twin.look()[0]} - reached:
            reached |= new
            routes.append(route)
        if screens.continue_menu in twin.opened and twin.game():  # which can be had only once
            continue
        if twin.game():
            games.setdefault(twin.game(), route)
        if twin.look() not in looks and len(route) < DEEPEST:
            looks.add(twin.look())
            waiting += [(*route, step) for step in twin.steps()]
    missed = [screen.__name__ for screen in MAKERS - reached - NOT_CHOSEN]
    missed += [game for game in catalog.games() if game not in games]
    assert not missed, f"the tour finds no way to {missed}"
    passed = {route[:end] for route in (*routes, *games.values()) for end in range(len(route))}
    routes = [route for route in routes if route not in passed and route not in games.values()]
    routes.sort(key=lambda route: route[0] != say("continue"))
    return Plan(routes, {game: games[game] for game in catalog.games()} | games)
