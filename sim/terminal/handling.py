"""DAS, ARR and SDF under the names that players know, and a well to try them in."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from core.app.app import App
from core.app.buttons import CHOOSE
from core.app.screen import Item, Menu
from core.app.screens.play import Play
from core.catalog import Setup
from core.game import Game
from core.recorder import Recorder
from core.words import explain, say
from sim.views.coaching import Card, Coached, Line
from sim.views.hints import HasKeyHints, KeyUse
from sim.views.language import Language
from sim.views.theme import ACCENT, LABEL, TEXT

_WORDS = {"delay": "das", "rate": "arr", "soft": "sdf"}  # by the options' names
_MOST_ROWS = 6


def add_handling(app: App, menu: Menu) -> None:
    """Rename the three items of the options screen, give them both units, and add the well after them."""

    def changed(name: str, change: Callable[[int], str], step: int) -> str:
        change(step)
        return _reading(name, getattr(app.options, name))

    items = list(menu.items)
    three = [next(item for item in items if item.label == say(name)) for name in _WORDS]
    for name, item in zip(_WORDS, three, strict=True):
        assert item.change
        item.label, item.change = say(_WORDS[name]), partial(changed, name, item.change)
        item.value = item.change(0)
    start = Item(say("try-handling"), lambda: app.show(Trial(app, menu, three)), about=explain("try-handling"))
    items.insert(items.index(three[-1]) + 1, start)
    menu.items = items


def _reading(name: str, value: int) -> str:
    if not value:
        return say("max")
    return (
        say("sdf-of", value, 1000 // value) if name == "soft" else say("ticks-and-ms", value, (value * 1000 + 30) // 60)
    )


class Trial(Play, Coached, HasKeyHints):
    """A well that never fills, beside the three options. It saves nothing."""

    can_be_kept = False
    key_uses = (
        KeyUse("left right", "hint-move"),
        KeyUse("down", "hint-down"),
        KeyUse("choose", "hint-choose"),
        KeyUse("step_back step", "hint-change"),
        KeyUse("pause back", "hint-back"),
        KeyUse("drop", "hint-drop"),
    )

    def __init__(self, app: App, menu: Menu, items: list[Item], chosen: int = 0) -> None:
        game = Game(Setup("modern", "practice", None, app.host.new_seed(), app.options.handling()), app.host.make_well)
        game.begin()
        super().__init__(app, Recorder(game, bytearray(0)), 0)
        self.countdown = 0
        self._menu, self._items, self._chosen = menu, items, chosen

    def press(self, button: int) -> None:
        self._chosen = (self._chosen + (button == CHOOSE)) % len(self._items)
        super().press(button)
        if self.game.well.top > _MOST_ROWS:
            self.restart()

    def step(self, by: int = 1) -> None:
        item = self._items[self._chosen]
        assert item.change
        item.value = item.change(by)
        self.restart()

    def step_back(self) -> None:
        self.step(-1)

    def restart(self) -> None:
        self.app.show(Trial(self.app, self._menu, self._items, self._chosen))

    def interrupt(self) -> None:
        self.app.show(self._menu)

    def keep(self) -> None:
        """The app saves the options."""

    def card(self, language: Language) -> Card:
        lines = []
        for index, item in enumerate(self._items):
            ink = ACCENT if index == self._chosen else TEXT
            lines += [Line(("▸ " if ink == ACCENT else "· ") + language.translate(item.label), ink=ink)]
            lines += [Line("", language.translate(item.value), ink)]
        if not self.app.host.has_releases:
            lines += [Line(), Line(language.say("keys-are-taps"), ink=LABEL)]
        return Card(language.say("try-handling"), tuple(lines))
