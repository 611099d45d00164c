"""A replay that can go backwards. A game only runs forwards, so this keeps copies of it, as a video keeps keyframes."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from typing import NamedTuple

from core.game import Game
from core.replay.playback import Playback
from sim.library.copying import copy_playback

_KEYFRAME_STEPS = 300


class Press(NamedTuple):
    """A control that was pressed, and the first moment that shows its effect."""

    moment: int
    control: int


class Timeline:
    """Moves about in a replay. A moment is a count of `Playback.step`s, each of which is a press or a tick.

    `game` is another object after a move backwards. The lists cover as much as has been played so far.
    """

    def __init__(self, playback: Playback) -> None:
        self.playback = playback
        self.moment = self._furthest = 0
        self.spawns = [0]  # the moments at which a piece's turn begins
        self.presses: list[Press] = []
        self._keyframes = [copy_playback(playback)]
        self._pieces = playback.game.pieces  # at the last spawn

    @property
    def game(self) -> Game:
        return self.playback.game

    def step(self) -> bool:
        """Go on by one moment. Returns whether time has passed, or the replay has ended."""
        playback, game = self.playback, self.game
        if playback.done:
            return True
        presses = game.presses
        is_tick = playback.step()
        self.moment += 1
        if self.moment > self._furthest:
            self._furthest = self.moment
            if game.presses != presses:
                self.presses.append(Press(self.moment, playback.pressed))
            if game.piece.in_play and game.pieces != self._pieces:
                self._pieces = game.pieces
                self.spawns.append(self.moment)
            if self.moment % _KEYFRAME_STEPS == 0:
                self._keyframes.append(copy_playback(playback))
        return is_tick

    def go_to(self, moment: int) -> None:
        keyframe = min(moment // _KEYFRAME_STEPS, len(self._keyframes) - 1)
        if not keyframe * _KEYFRAME_STEPS <= self.moment <= moment:
            self.playback, self.moment = copy_playback(self._keyframes[keyframe]), keyframe * _KEYFRAME_STEPS
        while self.moment < moment and not self.playback.done:
            self.step()

    def go_to_tick(self, ticks: int) -> None:
        if ticks <= self.game.ticks:
            before = bisect_left(self._keyframes, ticks, key=lambda playback: playback.game.ticks)
            self.go_to(max(0, before - 1) * _KEYFRAME_STEPS)
        while self.game.ticks < ticks and not self.playback.done:
            self.step()

    def spawn(self) -> int:
        """The moment at which the present turn began."""
        return self.spawns[bisect_right(self.spawns, self.moment) - 1]

    def next_piece(self) -> None:
        """Go to the next spawn, or to the end."""
        later = bisect_right(self.spawns, self.moment)
        while later == len(self.spawns) and not self.playback.done:
            self.step()
        if later < len(self.spawns):
            self.go_to(self.spawns[later])

    def previous_piece(self) -> None:
        """Go to this piece's spawn, or from there to the one before."""
        self.go_to(self.spawns[max(0, bisect_left(self.spawns, self.moment) - 1)])
