"""The solver, the review and the strong bot, as the library offers them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from sim.bots.choice import is_supported
from sim.bots.engine import Move, Situation
from sim.bots.evaluate import Evaluation
from sim.bots.search import NODES, BeamSearch
from sim.coach.review import Review, mistakes_in
from sim.files.replay_files import from_text
from sim.files.report import SPINS
from sim.library.game import Game, chained, core_of
from sim.library.records import Mistake, Percent, Reviewed
from sim.library.search.placements import Placement
from sim.library.solver import perfect_clear
from sim.library.solver.patterns import MOST_PIECES, queues_of
from sim.library.solver.survey import Survey
from sim.library.solver.tilings import OutOfSteps


def solve(game: Game) -> list[Placement] | None:
    """The placements of a perfect clear, to place in order, or None if the hold and the queue make none.

    Raises ValueError for a game that the solver doesn't know, and TimeoutError if there are too many ways to try.
    """
    if not game.placements():
        return None
    seen, core = _for_the_solver(game), core_of(game)
    pieces = (seen.held + seen.queue[0] + "".join(core.rules.shapes[index].kind for index in core.queue))[:MOST_PIECES]
    with _giving_up():
        return _solution(game, seen, pieces)


def percent(game: Game, pattern: str, *, half_turns: bool = True) -> Percent:
    """How many of a pattern's queues clear the game's field, with its held piece. Raises as `solve` does."""
    seen, queues = _for_the_solver(game), queues_of(pattern)
    with _giving_up():
        failed = Survey(seen.rows, [seen.held + queue for queue in queues], half_turns).failed()
    return Percent(len(queues), [queue.removeprefix(seen.held) for queue in failed])


def review(replay: str) -> Reviewed:
    """The strong bot's review of a replay's text. Raises ValueError if that is no modern game."""
    judge = Review(from_text(replay))
    mistakes = [Mistake(verdict.as_json()) for verdict in mistakes_in(judge)]
    return Reviewed(judge.pieces, mistakes)


class StrongBot:
    """The desktop's strong bot. It keeps its search from one move to the next, so use one bot for each game."""

    def __init__(self, nodes: int = NODES, weights: Mapping[str, int] | None = None) -> None:
        """`nodes` is its effort for each piece. `weights` replace those of the same names."""
        if nodes < 3:
            raise ValueError("nodes must be 3 or more")
        self._evaluation = Evaluation(weights)
        self._search = BeamSearch(nodes, self._evaluation)
        self._situation: Situation | None = None
        self._moves: list[Move] = []
        self._chosen: Move | None = None

    @property
    def weights(self) -> dict[str, int]:
        """What it values, by name, in hundredths of a row of garbage."""
        return dict(self._evaluation.weights)

    def choose(self, game: Game) -> Placement:
        """The best of `game.placements()`. Raises ValueError if there are none, or the rules aren't modern."""
        situation = _situation(game)
        if not (placements := game.placements()):
            raise ValueError("the game is over")
        if situation != self._situation:
            if self._chosen:
                self._search.played(self._chosen)  # if it wasn't, the search notices and starts anew
            self._situation, self._moves = situation, self._search.suggest(situation)
        possible = {
            Move(each.kind, each.cells, SPINS.index(each.spin)): each
            for each in sorted(placements, key=lambda each: not each.hold)  # of two alike, the one without hold stays
        }
        self._chosen = next((move for move in self._moves if move in possible), None)
        return possible[self._chosen] if self._chosen else placements[0]  # each tops out


def _situation(game: Game) -> Situation:
    if not is_supported(core_of(game)):
        raise ValueError("this needs the modern rules, in a well 10 wide")
    return Situation.of(core_of(game))


def _for_the_solver(game: Game) -> Situation:
    seen, core = _situation(game), core_of(game)
    if seen.instant or not core.mode.allows_hold() or core.well.full_row in seen.rows:
        raise ValueError("the solver needs a game with hold, without instant gravity, and with no full row")
    return seen


def _solution(game: Game, seen: Situation, pieces: str) -> list[Placement] | None:
    moves = perfect_clear(seen.rows, pieces, may_hold=seen.may_hold)
    if moves is None:
        return None
    left = iter(moves)

    def follow(trial: Game) -> Placement | None:
        move = next(left, None)
        there = [each for each in trial.placements() if move and each.cells == move.cells]
        # What is dealt after the known pieces is no part of the solution, even if it is the right kind.
        must_hold = trial.pieces - game.pieces + (trial.hold is not None) >= len(pieces)
        return min((each for each in there if each.hold >= must_hold), key=lambda each: each.hold, default=None)

    found = chained(game, follow)
    if len(found) < len(moves) or found[-1].field:
        raise ValueError("the solver's answer can't be played here: the piece has left its spawn, or garbage rises")
    return found


@contextmanager
def _giving_up() -> Iterator[None]:
    try:
        yield
    except OutOfSteps:
        raise TimeoutError("there are too many ways to try; place some pieces first, or give fewer") from None
