"""A match between the player and a desktop engine."""

from __future__ import annotations

from collections import deque

from core.app.app import App
from core.app.choices import chosen_settings
from core.app.screens.match import MatchPlay
from core.catalog import Setup
from core.modes.match import MOST_ROWS, WIN, new_side, referee, rows_owed
from core.recorder import MAX_EVENTS, Recorder
from sim.bots.engine import BotError, Engine
from sim.bots.player import Player


class BotMatch(MatchPlay):
    """The screen of a match against an engine. An engine that fails has lost.

    The player never waits: the bot's game falls behind while it thinks, and then catches up. It receives garbage at the
    tick when that was sent, so a match goes the same way on any machine that is fast enough for the pace.
    """

    def __init__(self, app: App, engine: Engine, pace: float, level: int | None, chosen_seed: int | None) -> None:
        seed = app.host.new_seed() if chosen_seed is None else chosen_seed
        setup = Setup("modern", "match", level, seed, app.options.handling(), chosen_settings(app, "match"))
        mine = Recorder(new_side(setup, app.host.make_well), app.host.replay_buffer)
        its = Recorder(new_side(setup, app.host.make_well), bytearray(MAX_EVENTS))
        super().__init__(app, mine, its, chosen_seed)
        self.has_failed = False
        self._player = Player(its.game, engine, pace, its)
        self._on_the_way: deque[int] = deque()  # for each row of garbage, the tick at which it was sent

    def play_rival(self) -> None:
        game = self.rival.game
        if self.game.over:
            referee(self.rival)
            return
        self._on_the_way += [self._player.clock] * (rows_owed(game) - len(self._on_the_way))
        try:
            self._player.tick(self._deliver)
        except BotError as error:
            self.app.host.warn(str(error))
            self.has_failed = True
            game.end(False)

    def _deliver(self) -> None:
        rows = 0
        while self._on_the_way and self._on_the_way[0] <= self.rival.game.ticks and rows < MOST_ROWS:
            self._on_the_way.popleft()
            rows += 1
        if rows and not self.rival.game.over:
            self.rival.signal(WIN + rows)
