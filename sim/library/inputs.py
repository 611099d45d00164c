"""Applies a scenario's inputs to a game. Scenarios, the library and its search all play through this."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from core.controls import NAMES, UNDO
from core.game import Game
from core.recorder import Recorder
from sim.files.report import Report

Input = str | int  # a word, or a number of ticks
NEXT, UNDO_WORD = "next", "undo"


class _KeyAction(NamedTuple):
    """What an input such as "left", "+left" or "-left" does."""

    control: int
    presses: bool
    releases: bool


_KEY_ACTIONS = {
    sign + name: _KeyAction(control, sign != "-", sign != "+")
    for control, name in enumerate(NAMES)
    for sign in ("", "+", "-")
}
WORDS = frozenset([*_KEY_ACTIONS, NEXT, UNDO_WORD])


class InputRunner:
    """Applies inputs, and lists them in `inputs`, where ticks are added up and a press and its release are one tap."""

    def __init__(self, game: Game, report: Report | None = None, recorder: Recorder | None = None) -> None:
        self.game = game
        self.report = report or Report(game)
        self.inputs: list[Input] = []
        self._pressed = recorder or game

    def play(self, inputs: Iterable[Input]) -> None:
        for step in inputs:
            self.make(step)

    def make(self, step: Input) -> None:
        game, observe = self.game, self.report.observe
        if isinstance(step, int):
            until = game.ticks + step
            while game.ticks < until and not game.over:
                game.tick()
                observe()
        elif step == NEXT:
            while not game.piece.in_play and not game.over:
                game.tick()
                observe()
        elif step == UNDO_WORD:
            self._pressed.signal(UNDO)
            observe()
        else:
            control, presses, releases = _KEY_ACTIONS[step]
            if presses:
                self._pressed.press(control)
                observe()
            if releases:
                self._pressed.release(control)
        self._note(step)

    def _note(self, step: Input) -> None:
        last = self.inputs[-1] if self.inputs else ""
        if isinstance(step, int) and isinstance(last, int):
            self.inputs[-1] = last + step
        elif isinstance(step, str) and step[0] == "-" and last == "+" + step[1:]:
            self.inputs[-1] = step[1:]
        else:
            self.inputs.append(step)
