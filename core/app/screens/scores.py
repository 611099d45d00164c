"""The score tables, a page each, and the totals."""

from __future__ import annotations

from core import catalog
from core.app.choices import last_played
from core.app.figures import reading
from core.app.screen import Item, Menu
from core.saves import scores

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.app.app import App


class ScoreBook(Menu):
    def __init__(self, app: App) -> None:
        self._journal = app.journal
        self._journal.refresh()
        self._games = [game for game in catalog.games() if catalog.is_ranked(game[1])]
        last = last_played(app)
        self._page = self._games.index((last.rules, last.mode)) if catalog.is_ranked(last.mode) else 0
        super().__init__("", back=app.show_title)
        self.items = [Item("PAGE", None, self._turn(0), self._turn), Item("DONE", app.show_title)]

    def _turn(self, step: int) -> str:
        pages = len(self._games) + 1
        self._page = (self._page + step) % pages
        if self._page < len(self._games):
            self._open_table(*self._games[self._page])
        else:
            self._open_totals()
        return f"{self._page + 1}/{pages}"

    def _open_table(self, rules: str, mode: str) -> None:
        self.title = catalog.title(rules, mode)
        lines = [
            (entry.initials, reading(catalog.ranking(mode), entry.value))
            for entry in scores.table(self._journal, rules, mode)
        ]
        lines += [("---", "")] * (scores.TABLE_SIZE - len(lines))
        self.notes = [(f"{place + 1} {line[0]}", line[1]) for place, line in enumerate(lines)]

    def _open_totals(self) -> None:
        self.title = "TOTALS"
        totals = scores.totals(self._journal)
        minutes = totals.pop() // 3600
        notes = [(name.upper(), str(total)) for name, total in zip(scores.TOTALS, totals)]
        self.notes = notes + [("TIME", f"{minutes // 60}H {minutes % 60}M")]
