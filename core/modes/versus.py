"""Outlast the bot. Clears send garbage, which first cancels what is on its way to the sender."""

from __future__ import annotations

from core.bot.player import Bot
from core.catalog import Setup
from core.dice import Dice
from core.game import Game
from core.modes import Mode

# Ticks between the rival's presses, and the height up to which it builds for fours.
_STRENGTHS = {"versus-easy": (24, 0), "versus": (10, 8), "versus-hard": (2, 12)}


class _Side(Mode):
    """One player's half of the exchange."""

    SAVED: tuple[str, ...] = ("incoming", "sent", "_holes")
    levels_rise = False

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.sent = self.incoming = 0
        self.opponent: Mode = self
        self._holes = Dice(game.setup.seed + 1)

    def locked(self) -> None:
        game = self.game
        if game.lock.lines:
            cancelled = min(self.incoming, game.lock.garbage)
            self.incoming -= cancelled
            self.opponent.incoming += game.lock.garbage - cancelled
            self.sent += game.lock.garbage - cancelled
        elif self.incoming:
            rows, self.incoming = self.incoming, 0
            if not game.well.add_garbage(rows, self._holes.below(game.well.width)):
                game.end(False)


class _Versus(_Side):
    SAVED = _Side.SAVED + ("rival", "_bot")
    gauges = ("TIME", "SENT", "LINES")
    levels_rise = True
    tallies = ("sent",)
    rival: Game

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.rival = Game(Setup(game.setup.rules, seed=game.setup.seed))
        self.rival.mode = self.opponent = side = _Side(self.rival)
        side.opponent = self
        pace, ambition = _STRENGTHS[game.setup.mode]
        # One slice a tick on every machine, so that a replay meets the same rival.
        self._bot = Bot(self.rival, pace=pace, slices=1, ambition=ambition)

    def read(self, gauge: str) -> int:
        return self.sent if gauge == "SENT" else Mode.read(self, gauge)

    def begin(self) -> None:
        self.rival.begin()

    def tick(self) -> None:
        self._bot.tick()
        if self.rival.over:
            self.game.end(True)


MODE = _Versus
