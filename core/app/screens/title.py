"""The title screen."""

from __future__ import annotations

from core import catalog
from core.app import screens
from core.app.choices import last_played
from core.app.screen import Item, Menu
from core.words import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from core.app.app import App

DEMO_AFTER_TICKS = 20 * 60


class Title(Menu):
    """The first menu. Left alone, it starts the demonstration."""

    has_logo = True

    def __init__(self, app: App) -> None:
        self._app = app
        self._detect_peer: Callable[[], None] | None = None
        app.journal.rest()
        if app.journal.notices:
            from core.saves.notices import take

            app.tell(*take(app.journal))
        last = last_played(app)
        name = catalog.title(last.rules, last.mode)
        play = app.opener(screens.new_game, last.rules, last.mode, last.level, None)
        items = [Item(say("continue"), app.opener(screens.continue_menu))] if app.journal.keys("game") else []
        items += [
            Item(say("play-game", name), play, game=(last.rules, last.mode)),
            Item(say("games"), app.opener(screens.games_menu)),
            Item(say("scores"), app.opener(screens.scores_menu)),
            Item(say("options"), app.opener(screens.options_menu)),
            Item(say("how-to-play"), app.opener(screens.help_menu)),
        ]
        if not app.journal.get("last"):  # on a first start the help is the second item
            items.insert(1, items.pop())
        items += app.host.extra_items(app, screens.title_menu)
        if app.host.quit:
            items.append(Item(say("quit"), app.host.quit))
        super().__init__(say("pocketmino"), items, notes=[(say("not-saving"), "")] if app.journal.failing else [])

    def tick(self) -> None:
        # Its code is loaded here, so that the title shows first.
        self._detect_peer = self._detect_peer or self._app.host.peer_detector(self._app, self)
        if self._detect_peer:
            self._detect_peer()
        app = self._app
        is_in_doubt = 0 < app.host.doubt_ticks <= app.idle_ticks and not app.has_been_pressed
        if is_in_doubt != bool(self.about):
            self.about = say("no-buttons") if is_in_doubt else ""
            self.version += 1
        if app.idle_ticks == DEMO_AFTER_TICKS:
            app.open(screens.demo_game)
