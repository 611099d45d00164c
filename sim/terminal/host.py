"""The terminal's side of `Host`: a keyboard, and a line for warnings."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from core.app import screens
from core.app.app import App
from core.app.screen import Item, Menu, Screen
from core.app.screens.link import Lobby
from core.app.screens.play import Play
from core.app.screens.results import Results
from core.game import Game
from core.saves.autosave import Autosave
from core.saves.journal import Store
from core.saves.progress import replay_of
from core.saves.result import Result
from core.words import explain, say
from sim.desktop_host import DesktopHost
from sim.terminal.app import TerminalApp
from sim.terminal.match_results import Tally, both_sides
from sim.terminal.shows import open_review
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
        self._tally = Tally()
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
        if screen is screens.title_menu and isinstance(app, TerminalApp):
            own = app.title_items()
        return own + super().extra_items(app, screen, *about)

    def archive(self, autosave: Autosave, result: Result, rank: int) -> None:
        game = autosave.recorder.game
        self._tally.count(self._rival_in(game), autosave.ticket or game.setup.seed + game.ticks, game)
        super().archive(autosave, result, rank)

    def add_to_results(self, menu: Menu, play: Play) -> None:
        app, game = play.app, play.game
        if game.mode.rival:
            sides = both_sides(game, game.mode.rival)
            own = [note for note in menu.notes if note[0] not in dict(sides)]
            tally = [] if isinstance(menu, Lobby) else [self._tally.note(self._rival_in(game))]  # a lobby has its own
            menu.notes = [*own, ("", ""), *sides, *tally]
        items = self.offers[screens.results_menu](play) if screens.results_menu in self.offers else []
        if (
            isinstance(menu, Results)
            and game.setup.rules == "modern"
            and game.pieces
            and (replay := replay_of(play.recorder))
        ):
            review = partial(open_review, app, replay, lambda: app.show(menu))
            items.insert(0, Item(say("review"), review, about=explain("review")))
        menu.items = [*menu.items[:-1], *items, menu.items[-1]]

    def _rival_in(self, game: Game) -> str:
        return str(self.rival) if game.setup.mode == "match" else game.setup.mode

    def controls(self) -> list[tuple[str, str]]:
        keys = dict(self._bindings)
        if self.swaps_turns():
            keys["cw"], keys["ccw"] = keys["ccw"], keys["cw"]
        keys["cw"] += keys["up"]
        named = {use.word: key_names(keys, use.actions, 3) for use in _CONTROLS}
        return [(names, say(word)) for word, names in named.items() if names]
