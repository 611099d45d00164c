"""Adds VERSUS STRONG or VERSUS GUEST to the menus. The engines are imported only when a match starts."""

from __future__ import annotations

from argparse import Namespace
from typing import TYPE_CHECKING, Any

from core.app.app import App
from core.app.screen import Item, Menu
from core.words import explain, say
from sim.bots.pace import PaceSetting
from sim.errors import UserError

if TYPE_CHECKING:
    from sim.bots.engine import Engine
    from sim.bots.match import BotMatch

_STRONG = "strong"


class Rival:
    """Starts matches against the strong bot, or the one that --bot names. One process serves them until it fails."""

    def __init__(self, app: App, options: Namespace) -> None:
        _check(options)
        self._app = app
        self._host: Any = app.host
        self._name: str = _STRONG if options.bot is None else options.bot
        self._word = "versus-strong" if self._name.strip().lower() == _STRONG else "versus-guest"
        self._pace = PaceSetting(app.journal, options.pace)
        self._think_ms: int | None = options.think
        self._engine: Engine | None = None
        self._match: BotMatch | None = None

    def items(self, rules: str) -> list[Item]:
        """The items to add to the menu of a rule set's modes."""
        item = Item(say(self._word), self._show_menu, about=explain(self._word), game=("modern", "versus"))
        return [item] if rules == "modern" else []

    def play(self, level: int | None = None, seed: int | None = None, wait: bool = False) -> None:
        """Start a match. With `wait`, a bad command raises `UserError`; use that before the terminal is taken over."""
        from sim.bots.choice import open_engine
        from sim.bots.match import BotMatch

        if self._match and self._match.has_failed:
            self.close()
        try:
            self._engine = self._engine or open_engine(self._name, watched=True, wait=wait, think_ms=self._think_ms)
        except UserError as error:
            if wait:
                raise
            self._app.host.warn(str(error))
            return
        self._host.rival = self._word
        self._match = BotMatch(self._app, self._engine, self._pace.value, level, seed)
        self._match.again = lambda: self.play(level, seed)
        self._app.show(self._match)

    def close(self) -> None:
        if self._engine:
            self._engine.close()
        self._engine = self._match = None

    def _show_menu(self) -> None:
        app, modes = self._app, self._app.screen
        items = [
            Item(say("bot-pace"), None, self._pace.change(0), self._pace.change, explain("bot-pace")),
            Item(say("play"), self.play, about=explain(self._word)),
        ]
        app.show(Menu(say(self._word), items, lambda: app.show(modes), cursor=1))


def _check(options: Namespace) -> None:
    if options.think:
        from sim.bots.choice import check_thinking

        check_thinking(options.think, options.bot)
    is_versus = options.rules in (None, "modern") and options.mode in (None, "versus")
    if options.bot is not None and not is_versus:
        raise UserError("--bot names the rival in modern's Versus: leave out --rules and --mode")
    if options.bot is None and options.pace is not None and (options.mode or not is_versus):
        raise UserError("--pace is for --bot strong or a command; the handheld's rivals have paces of their own")
