"""Plays a replay through a new game."""

from __future__ import annotations

from core.catalog import load_mode
from core.game import Game
from core.recorder import MAX_TICKS, RELEASE, SIGNAL, WAIT, Recorder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from core.replay.encoding import Replay
    from core.well import Well


class Playback:
    """Feeds a replay's events to a new game. With a `buffer` it records them again, so that play can go on."""

    def __init__(
        self, replay: Replay, make_well: Callable[[Game], Well] | None = None, buffer: bytearray | None = None
    ) -> None:
        load_mode(replay.setup.mode)  # here rather than in `Game`, since a board's stack is short for nested imports
        self.game = game = Game(replay.setup, make_well)
        if replay.origin:
            from core.replay.restoring import restore

            restore(game, replay.origin)
        else:
            game.begin()
        if not 0 <= replay.ticks - game.ticks <= MAX_TICKS:
            raise ValueError("it is damaged")
        self.recorder = Recorder(game, buffer or bytearray(0), replay.origin)
        self.done = False
        self._events, self._last_tick = replay.events, replay.ticks
        self._next = 0
        self.pressed = 0  # the control of the latest press
        self._event_ticks = game.ticks  # the tick of the previous event
        self._rival = Playback(replay.rival, make_well) if replay.rival else None
        if self._rival:
            game.mode.face(self._rival.game)

    def step(self) -> bool:
        """Apply the next press or signal if one is due, and return False. Otherwise tick, and return True."""
        game = self.game
        while self._next < len(self._events):
            event = self._events[self._next]
            code, gap = event >> 4, event & 15
            due = self._event_ticks + ((gap + 1) << 4 if code == WAIT else gap)
            if due > game.ticks:
                break
            self._next += 1
            self._event_ticks = due
            if code < RELEASE:
                self.pressed = code
                self.recorder.press(code)
                return False
            if code == SIGNAL and self._next < len(self._events):
                self._next += 1
                self.recorder.signal(self._events[self._next - 1])
                return False
            if code < SIGNAL:
                self.recorder.release(code - RELEASE)
        self.done = game.over or game.ticks >= self._last_tick
        if not self.done:
            game.tick()
        rival = self._rival
        while rival and not rival.done and (self.done or rival.game.ticks < game.ticks):
            rival.step()
        return True

    def tick(self) -> None:
        while not self.step():
            pass

    def finish(self) -> None:
        while not self.done:
            self.step()
