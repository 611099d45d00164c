"""The history's screen: one mode at a time, with a plot of its results and a page of its games."""

from __future__ import annotations

from core import catalog, gauges
from core.app import screens
from core.app.app import App
from core.app.figures import clock, per_second, reading
from core.app.screen import Item
from core.words import say
from sim.errors import printable
from sim.history.database import History
from sim.history.games import PastGame
from sim.terminal.shows import open_review
from sim.views.hints import HasKeyHints, KeyUse
from sim.views.plot import Plot, PlotMenu

PAGE_GAMES = 6


class HistoryScreen(PlotMenu, HasKeyHints):
    """The menu of past games. Making it raises OSError if the history can't be read."""

    key_uses = (
        KeyUse("up down", "hint-move"),
        KeyUse("left right", "hint-change"),
        KeyUse("choose", "hint-choose"),
        KeyUse("review", "hint-review"),
        KeyUse("back", "hint-back"),
    )

    def __init__(self, app: App, history: History) -> None:
        super().__init__(say("history"), back=app.show_title)
        self._app, self._history = app, history
        self._modes = history.modes()
        self._mode = self._page = 0
        self._shown: list[PastGame] = []
        self._back_item = Item(say("back"), app.show_title)
        self._mode_item = Item(say("game"), None, "", self._change_mode)
        self._page_item = Item(say("page"), None, "", self._turn)
        if self._modes:
            self._mode_item.value = self._change_mode(0)
        else:
            self.items, self.notes = [self._back_item], [(say("no-games-yet"), "")]

    def press(self, button: int) -> None:
        super().press(button)
        if self.plot:
            row = self.cursor - self.items.index(self._page_item) - 1
            marked = self._plotted.get(self._shown[row].number) if 0 <= row < len(self._shown) else None
            self.plot = self.plot._replace(marked=marked)

    def _change_mode(self, step: int) -> str:
        self._mode = (self._mode + step) % len(self._modes)
        rules, mode = self._modes[self._mode]
        try:
            self._games = self._history.games(rules, mode)
        except OSError as error:
            self._app.host.warn(f"can't read the history: {error}")
            self._games = []
        ranked = [game for game in self._games if game.ranked]
        self._plotted = {game.number: index for index, game in enumerate(ranked)}
        values, gauge = [game.value for game in ranked], catalog.ranking(mode)
        low, high = reading(gauge, min(values, default=0)), reading(gauge, max(values, default=0))
        self.plot = Plot(values, None, catalog.is_race(mode), low, high, gauge)
        self._page = 0
        self._page_item.value = self._turn(0)
        return printable(
            catalog.title(rules, mode) if (rules, mode) in catalog.games() else f"{say(rules)} {say(mode)}"
        )

    def _turn(self, step: int) -> str:
        pages = max(1, -(-len(self._games) // PAGE_GAMES))
        self._page = (self._page + step) % pages
        end = len(self._games) - self._page * PAGE_GAMES
        self._shown = self._games[max(0, end - PAGE_GAMES) : end][::-1]
        self.items = [self._mode_item, self._page_item, *map(self._item, self._shown), self._back_item]
        return f"{self._page + 1}/{pages}"

    def _item(self, game: PastGame) -> Item:
        figures = [f"{say(gauges.TIME)} {clock(game.ticks)}", f"{say(gauges.LINES)} {game.lines}"]
        if game.pieces:
            figures.append(f"{say('pieces-a-second')} {per_second(game.pieces, game.ticks)}")
        figures.append(f"{say('chosen-seed' if game.chosen_seed else 'seed')} {game.seed}")
        if not game.has_replay:
            figures.append(say("no-replay"))
        unfinished = catalog.is_race(game.mode) and not game.won
        value = "-" if unfinished else reading(catalog.ranking(game.mode), game.value) + "*" * game.chosen_seed
        if game.verdict():
            value = f"{say('match-' + game.verdict())} {clock(game.ticks)[:-3]}"
            figures.insert(0, printable(say(game.rival)) if game.rival else say("match"))
        label = printable(game.date[:16].replace("T", " ")) if game.date else say("undated")
        return Item(label, lambda: self._watch(game), value, about=", ".join(figures))

    def review(self) -> None:
        row = self.cursor - 2
        if 0 <= row < len(self._shown):
            self._watch(self._shown[row], reviews=True)

    def _watch(self, game: PastGame, reviews: bool = False) -> None:
        app = self._app
        try:
            replay = self._history.replay(game.number)
        except (OSError, ValueError) as error:
            app.host.warn(f"can't play that game: {error}")
            return
        if replay and reviews:
            open_review(app, replay, lambda: app.show(self))
        elif replay:
            app.open(screens.replay_viewer, replay, lambda: app.show(self))
