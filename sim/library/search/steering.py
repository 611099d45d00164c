"""Turns a route into presses. Soft drop and locking differ between rule sets, so this watches what each press does."""

from __future__ import annotations

from core.controls import NAMES, SOFT
from sim.library.inputs import NEXT, InputRunner
from sim.library.search.board import Route

# DAS moves, which only the mode finesse needs: there, a tap for each column is a fault.
TO_WALL = {"left wall": "left", "right wall": "right"}
_TIMEOUT = 10_000  # ticks; a user's own controls may never do what is waited for


def get_ready(runner: InputRunner) -> None:
    """Let go of the keys, and wait for a piece."""
    game = runner.game
    if game.controls.held:
        runner.play(["-" + NAMES[control] for control in range(SOFT + 1) if game.controls.held >> control & 1])
    if not game.piece.in_play:
        runner.make(NEXT)


def steer(runner: InputRunner, route: Route) -> None:
    """Follow the route, lock the piece, and wait for the next."""
    steering = _Steering(runner)
    for move in route:
        if isinstance(move, int):
            steering.lower_to(move)
        elif move in TO_WALL:
            steering.slide(TO_WALL[move])
        elif steering.has_piece():
            runner.make(move)
    steering.lock()
    runner.make(NEXT)


class _Steering:
    """The moves of one piece that may need a key to be held while time passes."""

    def __init__(self, runner: InputRunner) -> None:
        self._runner, self._game, self._piece = runner, runner.game, runner.game.piece
        self._pieces = runner.game.pieces
        self._last_tick = runner.game.ticks + _TIMEOUT

    def has_piece(self) -> bool:
        game = self._game
        return game.pieces == self._pieces and not game.over and game.ticks < self._last_tick

    def lower_to(self, y: int) -> None:
        while self._piece.y > y and self.has_piece():
            before = self._piece.y
            self._runner.make("+soft")
            if self._piece.y == before:  # in these rules, soft drop acts only while it is held
                while self._piece.y > y and self.has_piece():
                    self._runner.make(1)
            self._runner.make("-soft")

    def slide(self, direction: str) -> None:
        piece, dx = self._piece, 1 if direction == "right" else -1
        self._runner.make("+" + direction)
        while self.has_piece() and self._game.well.fits(piece.shape, piece.x + dx, piece.y):
            self._runner.make(1)
        self._runner.make("-" + direction)

    def lock(self) -> None:
        if self.has_piece() and not self._can_drop():
            self._runner.make("+soft")
            while self.has_piece() and not self._can_drop():
                self._runner.make(1)
            self._runner.make("-soft")
        if self.has_piece():
            self._runner.make("hard")

    def _can_drop(self) -> bool:
        return self._game.rules.hard_drop and not self._game.guard
