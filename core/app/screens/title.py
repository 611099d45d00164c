"""The title screen."""

from __future__ import annotations

from core import catalog
from core.app.screen import Item, Menu
from core.packing import Reader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.app.app import App

DEMO_AFTER_TICKS = 20 * 60


def last_played(app: App) -> catalog.Setup:
    reader = Reader(app.journal.get("last"))
    try:
        return catalog.Setup(reader.text(), reader.text(), reader.number())
    except ValueError:  # none yet, or rules that have since been removed
        return catalog.Setup(mode="marathon")


class Title(Menu):
    has_logo = True

    def __init__(self, app: App) -> None:
        self._app = app
        last = last_played(app)
        items = [
            Item("PLAY " + catalog.title(last.rules, last.mode), lambda: app.play(last.rules, last.mode, last.level)),
            Item("GAMES", self._games),
            Item("SCORES", self._scores),
            Item("OPTIONS", self._options),
        ]
        if app.journal.get("game"):
            items.insert(0, Item("CONTINUE", self._continue))
        if app.host.quit:
            items.append(Item("QUIT", app.host.quit))
        super().__init__("POCKETMINO", items, notes=[("NOT SAVING", "")] if app.journal.read_only else [])

    def tick(self) -> None:
        if self._app.idle_ticks == DEMO_AFTER_TICKS:
            from core.app.screens.watch import Demo

            self._app.show(Demo(self._app))

    def _continue(self) -> None:
        from core.app.screens.resume import continued

        self._app.show(continued(self._app))

    def _games(self) -> None:
        from core.app.screens.games import rules_menu

        self._app.show(rules_menu(self._app))

    def _scores(self) -> None:
        from core.app.screens.scores import ScoreBook

        self._app.show(ScoreBook(self._app))

    def _options(self) -> None:
        from core.app.screens.options import options_menu

        self._app.show(options_menu(self._app))
