"""The score tables, a page each, and the totals."""

from __future__ import annotations

from core import catalog, gauges
from core.app import screens
from core.app.choices import last_played
from core.app.figures import reading
from core.app.screen import Item, Menu
from core.saves import scores
from core.words import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.app.app import App

_TICKS_A_MINUTE = 3600


class ScoreBook(Menu):
    """Shows one score table at a time. Left and Right turn the pages, and skip the empty ones."""

    def __init__(self, app: App) -> None:
        self._app = app
        app.journal.refresh()
        self._games = [game for game in catalog.games() if scores.has_table(app.journal, *game)]
        last = last_played(app)
        self._page = self._games.index((last.rules, last.mode)) if (last.rules, last.mode) in self._games else 0
        super().__init__("", back=app.show_title)
        self._turner = Item(say("page"), None, "", self._turn)
        self._turner.value = self._turn(0)

    def _turn(self, step: int) -> str:
        pages = len(self._games) + 1
        self._page = (self._page + step) % pages
        self.items = [self._turner, Item(say("done"), self._app.show_title)]
        if self._page < len(self._games):
            self._open_table(*self._games[self._page])
        else:
            self._open_totals()
        return f"{self._page + 1}/{pages}"

    def _open_table(self, rules: str, mode: str) -> None:
        app = self._app
        self.title = catalog.title(rules, mode)
        entries = scores.table(app.journal, rules, mode)
        lines = [(entry.initials, reading(catalog.ranking(mode), entry.value)) for entry in entries]
        lines += [("---", "")] * (scores.TABLE_SIZE - len(lines))
        self.notes = [(f"{place + 1} {initials}", figure) for place, (initials, figure) in enumerate(lines)]
        replay = entries and app.host.best_replay and app.host.best_replay(rules, mode, entries[0])
        if replay:
            watch = Item(say("watch-best"), app.opener(screens.replay_viewer, replay, lambda: app.show(self)))
            self.items = [self.items[0], watch, self.items[1]]

    def _open_totals(self) -> None:
        self.title = say("totals")
        games, pieces, lines, fours, spins, ticks = scores.totals(self._app.journal)
        minutes = ticks // _TICKS_A_MINUTE
        counts = (("games", games), (gauges.PIECES, pieces), (gauges.LINES, lines), ("fours", fours), ("spins", spins))
        time = (say(gauges.TIME), say("hours-minutes", minutes // 60, minutes % 60))
        self.notes = [(say(word), str(count)) for word, count in counts] + [time]
