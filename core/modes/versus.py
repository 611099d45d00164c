"""Outlast the bot, which plays the other side of a battle."""

from __future__ import annotations

from collections import namedtuple

from core.battle import Battle, Side
from core.bot.player import Bot
from core.catalog import Setup
from core.game import Game

# Ticks between the rival's presses, and the stack height below which it builds for four-line clears.
_Strength = namedtuple("_Strength", ("pace", "ambition"))
_STRENGTHS = {"versus-easy": _Strength(24, 0), "versus": _Strength(10, 8), "versus-hard": _Strength(2, 12)}


class _Versus(Side):
    """The player's side of a battle. It also runs the bot's game."""

    layout = "versus"
    rival: Game
    battle: Battle

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        setup = game.setup
        its_setup = Setup(setup.rules, seed=setup.seed, settings=setup.settings)
        its_setup.format = setup.format
        self.rival = Game(its_setup, game.make_well, self._other_side)
        strength = _STRENGTHS[setup.mode]
        # The bot evaluates one placement a tick on every machine, so that it plays the same in a replay.
        self.bot = Bot(self.rival, pace=strength.pace, slices=1, ambition=strength.ambition)

    def begin(self) -> None:
        self.rival.begin()

    def tick(self) -> None:
        self.bot.tick()
        if self.rival.over:
            self.battle.referee()

    def _other_side(self, rival: Game) -> Side:
        self.opponent = Side(rival, levels_rise=False)
        Battle(self, self.opponent)
        return self.opponent


MODE = _Versus
