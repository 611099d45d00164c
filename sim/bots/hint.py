"""Asks a bot where it would put the player's piece, without ever waiting for the answer."""

from __future__ import annotations

from dataclasses import dataclass, field

from core.game import Game
from core.lock import NO_SPIN
from sim.bots import choice, executor
from sim.bots.engine import BotError, Cells, Move, Situation
from sim.bots.handheld import simple_move
from sim.bots.strong import BackgroundStrongEngine
from sim.library.copying import copy_game
from sim.library.solver import perfect_clear
from sim.library.solver.tilings import OutOfSteps

_NODES = 9000  # more than usual, because a hint's search starts from nothing
_SOLVER_STEPS = 200_000


@dataclass(frozen=True)
class Hint:
    """The placement that a bot suggests."""

    cells: Cells  # none if the piece has nowhere to go
    hold: bool = False  # whether they are for the piece that hold brings
    kind: str = field(default="", compare=False)


class HintFinder:
    """Gets hints from the solver or the strong bot if they support the game, and otherwise from the handheld's bot."""

    def __init__(self) -> None:
        self._engine: BackgroundStrongEngine | None = None  # started by the first `ask`
        self._game: Game | None = None  # a copy from the last `ask`, until that is answered
        self._hint: Hint | None = None

    def ask(self, game: Game) -> None:
        """Ask about the piece in play, from where it is now. This replaces any earlier question."""
        self._game = self._hint = None
        if not game.piece.in_play:
            self._hint = Hint(())
        elif not choice.is_supported(game):
            self._hint = _hint_for(game, simple_move(game))
        elif hint := _towards_a_perfect_clear(game):
            self._hint = hint
        else:
            self._game = copy_game(game)
            try:
                self._engine = self._engine or BackgroundStrongEngine(_NODES)
                self._engine.ask(Situation.of(game))
            except BotError:
                self._fall_back(game)

    def poll(self) -> Hint | None:
        """The answer to the last question, or None if it hasn't come yet."""
        if self._game and self._engine:
            game = self._game
            try:
                moves = self._engine.answer(wait=False)
            except BotError:
                self._fall_back(game)
            else:
                if moves is not None:
                    plan, self._game = executor.first_reachable(game, moves), None
                    self._hint = _hint_for(game, plan.move) if plan else Hint(())
        return self._hint

    def close(self) -> None:
        if self._engine:
            self._engine.close()
        self._engine = self._game = None

    def _fall_back(self, game: Game) -> None:
        self.close()
        self._hint = _hint_for(game, simple_move(game))


def _hint_for(game: Game, move: Move) -> Hint:
    return Hint(move.cells, move.kind != game.piece.shape.kind, move.kind)


def _towards_a_perfect_clear(game: Game) -> Hint | None:
    """The solver's first move, if the pieces that are shown can empty the well."""
    seen = Situation.of(game)
    if seen.instant or seen.incoming or game.well.full_row in seen.rows:
        return None
    try:
        moves = perfect_clear(seen.rows, seen.held + seen.queue, _SOLVER_STEPS, may_hold=seen.may_hold)
    except OutOfSteps:
        return None
    plan = moves and executor.first_reachable(game, [Move(moves[0].kind, moves[0].cells, NO_SPIN)])
    return _hint_for(game, plan.move) if plan else None
