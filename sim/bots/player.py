"""Plays a game with an engine's moves."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from core.game import Game
from core.recorder import Recorder
from sim.bots import executor
from sim.bots.engine import BotError, Engine, Move, Situation
from sim.bots.pace import USUAL_PACE
from sim.errors import printable

_CATCH_UP = 4  # ticks that `tick` may play in one call, to make up the time that thinking took
_MOST_BEHIND = 60  # ticks; a slow bot never makes up more time than this
_PARTS = 100  # time is kept in hundredths of a tick, so that any pace is right on average


class Player:
    """Asks an engine for each move and executes it.

    The game's clock stands still while the engine thinks, so the game is the same however long that takes.
    """

    def __init__(self, game: Game, engine: Engine, pace: float = USUAL_PACE, recorder: Recorder | None = None) -> None:
        self.game = game
        self._engine = engine
        self._buttons = recorder or game
        self._interval = round(60 * _PARTS / pace)
        self._due = game.ticks * _PARTS  # when the latest piece is due to lock
        self.clock = game.ticks  # the tick that `tick` would have reached if thinking took no time
        self._thinking = False
        self._presses: Iterator[None] = iter(())

    def tick(self, before_each: Callable[[], None] = lambda: None) -> None:
        """Call this 60 times a second, in place of the game's own. It catches up, but never waits for the engine."""
        self.clock = min(self.clock + 1, self.game.ticks + _MOST_BEHIND)
        for _ in range(_CATCH_UP):
            before_each()
            if not self.keep_up(self.clock):
                break

    def play(self, wait: bool = False) -> bool:
        """Make this tick's presses. True means that the game may tick; False, to call again. Raises `BotError`."""
        game = self.game
        while not game.over:
            if self._thinking:
                moves = self._engine.answer(wait)
                if moves is None:
                    return False
                self._thinking, self._presses = False, self._plan_presses(moves)
            for _ in self._presses:
                return True
            if not game.piece.in_play or game.guard:
                break
            self._thinking = True
            self._engine.ask(Situation.of(game))
        return True

    def keep_up(self, ticks: int) -> bool:
        """Tick once if the game hasn't reached `ticks` and the engine is ready. Returns True if it did."""
        if self.game.over or self.game.ticks >= ticks or not self.play():
            return False
        self.game.tick()
        return True

    def _plan_presses(self, moves: list[Move]) -> Iterator[None]:
        game = self.game
        now = game.ticks * _PARTS
        self._due = max(now + _PARTS, min(self._due, now + _PARTS - 1) + self._interval)
        ticks = self._due // _PARTS - game.ticks
        if not moves:  # every placement would top out
            return executor.follow([], game, self._buttons, ticks, hurry=True)
        plan = executor.first_reachable(game, moves)
        if not plan:
            cells = " ".join(f"({x},{y})" for x, y in moves[0].cells)
            raise BotError(
                printable(f"the bot {self._engine.name} names a move that can't be reached: {moves[0].kind} at {cells}")
            )
        self._engine.played(plan.move)
        return executor.carry_out(plan, game, self._buttons, ticks)
