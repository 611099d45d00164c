"""The screen on which the strong bot, or someone else's, is watched."""

from __future__ import annotations

from core.app.app import App
from core.words import say
from sim.bots.player import Player
from sim.terminal.shows import Show

_CATCH_UP = 2  # ticks that may be played in one, to make good the time that a thought took
_MOST_OWED = 30


class PlayerShow(Show):
    def __init__(self, app: App, player: Player, lines: int | None) -> None:
        super().__init__(app, player.game)
        self.caption = say("the-bot")
        self._player, self._lines = player, lines
        self._clock = player.game.ticks

    def advance(self) -> None:
        game = self.game
        self._clock = min(self._clock + 1, game.ticks + _MOST_OWED)
        for _ in range(_CATCH_UP):
            if self._lines is not None and game.lines >= self._lines:
                game.end(True)
            if not self._player.keep_up(self._clock):
                break
        self.narrate()
