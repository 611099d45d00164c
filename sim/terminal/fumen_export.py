"""A position as fumen, for a player to paste elsewhere."""

from __future__ import annotations

from collections.abc import Callable

from core.app.app import App
from core.app.screen import Item, Menu
from core.game import Game
from core.words import say
from sim.views.text import wrapped

_COLUMNS = 52


class FumenExport:
    """Shows a position as fumen and copies it. Not every terminal allows that, so `texts` are printed on quitting."""

    def __init__(self, app: App, copy: Callable[[str], None]) -> None:
        self._app, self._copy = app, copy
        self.texts: list[str] = []

    def item(self, game: Game) -> Item:
        return Item(say("fumen"), lambda: self.show(game))

    def show(self, game: Game) -> None:
        from sim.files.fumen.games import position_as_fumen
        from sim.files.fumen.pages import BadFumen

        app, behind = self._app, self._app.screen
        try:
            text = position_as_fumen(game)
        except BadFumen as error:
            lines, about = wrapped(str(error), _COLUMNS), ""
        else:
            lines, about = wrapped(text, _COLUMNS), say("fumen-copied")
            self._copy(text)
            self.texts += [text] * (text not in self.texts)

        def leave() -> None:
            app.show(behind)

        app.show(Menu(say("fumen"), [Item(say("ok"), leave, about=about)], leave, [(line, "") for line in lines]))
