"""Matches between two engines, with no picture."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from core.battle import Battle, Side
from core.catalog import Setup
from core.game import Game
from sim.bots.engine import BotError, Engine
from sim.bots.player import Player
from sim.errors import complain


@dataclass
class Tally:
    """One bot's totals."""

    name: str
    wins: int = 0
    forfeits: int = 0
    attack: int = 0  # rows, before any are cancelled
    pieces: int = 0


class Arena:
    """Plays two bots against each other at one pace. The level never rises, so that only garbage decides."""

    def __init__(self, names: tuple[str, str], open_engine: Callable[[str], Engine], pace: float, lines: int) -> None:
        """A game is a draw when one side has cleared `lines`."""
        self.tallies = [Tally(name) for name in names]
        self._open, self._pace, self._lines = open_engine, pace, lines
        self._engines: dict[int, Engine] = {}

    def play(self, number: int, level: int, seed: int) -> None:
        """Each side has its own pieces, or a bot would always draw with itself. Every second game swaps them."""
        sides = []
        for place, tally in enumerate(self.tallies):
            if place not in self._engines:
                self._engines[place] = self._open(tally.name)
            game = Game(Setup("modern", "match", level, seed + (number ^ place)), None, lambda game: Side(game, False))
            game.begin()
            sides.append(game.mode)
        assert isinstance(sides[0], Side) and isinstance(sides[1], Side)
        Battle(sides[0], sides[1])
        games = [side.game for side in sides]
        players = [Player(game, self._engines[place], self._pace) for place, game in enumerate(games)]
        while not any(game.over or game.lines >= self._lines for game in games):
            for place in (number % 2, 1 - number % 2):  # whose garbage comes first within a tick
                self._tick(place, players[place])
        for tally, game, other in zip(self.tallies, games, reversed(games), strict=True):
            tally.wins += other.over and not game.over
            tally.attack += game.attack
            tally.pieces += game.pieces

    def close(self) -> None:
        while self._engines:
            self._engines.popitem()[1].close()

    def _tick(self, place: int, player: Player) -> None:
        try:
            player.play(wait=True)
        except BotError as error:
            complain(f"warning: {error}")
            self.tallies[place].forfeits += 1
            self._engines.pop(place).close()
            player.game.end(False)
        player.game.tick()
