"""Every placement that a core game's controls can reach."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, Literal, NamedTuple, NoReturn

from core import catalog
from core.game import NOTHING_HELD, REFUSED, Game
from core.modes import Mode
from core.modes.survival import Rising
from core.piece import TICK, Piece
from core.shapes import Shape
from sim.files.report import SPINS, drawn
from sim.library.copying import CORE_PACKAGE, copy_game, copy_without_undo
from sim.library.inputs import Input, InputRunner
from sim.library.records import Cells
from sim.library.search.board import BitGrid, Route
from sim.library.search.piece_search import PieceSearch, Rest
from sim.library.search.steering import get_ready, steer


class _Branch(NamedTuple):
    """The search for one of the two playable pieces: the one in play, or the one that hold brings."""

    search: PieceSearch
    opening: list[Input]  # the inputs that lead from the caller's game to the searched one
    hold: bool
    first_moves: Route  # the moves that then bring the searched piece into play
    moment: object
    routes: dict[Rest, Route]  # a cache


class Placement:
    """A place at which a piece can lock. Two are equal if they have the same `cells`, `spin` and `hold`."""

    __slots__ = ("_branch", "_leads_to", "_rest")

    def __init__(self, branch: _Branch, rest: Rest) -> None:
        self._branch = branch
        self._rest = rest
        self._leads_to: Any = None  # the moment at which the next placement of a solution was found

    @property
    def kind(self) -> str:
        return self._rest[0].kind

    @property
    def cells(self) -> Cells:
        """Sorted pairs (x, y), before any clear."""
        return _cells(self._branch.search.grid, self._rest[0], self._rest[1])

    @property
    def spin(self) -> Literal["none", "mini", "full"]:
        return SPINS[self._rest[2]]

    @property
    def hold(self) -> bool:
        """Whether it is for the piece that hold brings."""
        return self._branch.hold

    @property
    def lines(self) -> int:
        return self._locked()[1]

    @property
    def attack(self) -> int:
        """The rows of garbage that its clear sends, before any are cancelled."""
        return self._try_on_copy(self._find_route()).report.garbage() if self.lines else 0

    @property
    def field(self) -> list[str]:
        """The field that it leaves, before any garbage rises."""
        rows = self._locked()[0]
        while rows and not rows[-1]:  # a cleared row was floating
            rows.pop()
        return drawn(rows, self._branch.search.game.well.width)

    @property
    def inputs(self) -> list[Input]:
        """A scenario's inputs, from the moment at which it was found until the next piece is in play."""
        return self._branch.opening + self._try_on_copy(self._find_route()).inputs

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Placement) and self._key() == other._key()

    def __lt__(self, other: Placement) -> bool:
        return self._key() < other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __repr__(self) -> str:
        return f"Placement(kind={self.kind!r}, cells={self.cells}, spin={self.spin!r}, hold={self.hold})"

    def __copy__(self) -> Placement:
        return self

    def __deepcopy__(self, memo: object) -> Placement:
        """A placement never changes and is valid in copies of its game, so it needs no copying."""
        return self

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Placement can't be pickled; send its inputs, or its index in placements()")

    def _key(self) -> tuple[bool, Cells, int]:
        return self.hold, self.cells, self._rest[2]

    def _locked(self) -> tuple[list[int], int]:
        """The well's rows after the lock, and the number cleared. A row that was full already isn't cleared."""
        well, (shape, place, _) = self._branch.search.game.well, self._rest
        x, y = self._branch.search.grid.point(place)
        rows = well.rows[: max(well.top, y + shape.height)]
        for row, cells in enumerate(shape.rows, y):
            rows[row] |= cells << x
        size = len(rows)
        rows[y : y + shape.height] = [row for row in rows[y : y + shape.height] if row != well.full_row]
        return rows, size - len(rows)

    def _find_route(self) -> Route:
        branch = self._branch
        if self._rest not in branch.routes:
            branch.routes[self._rest] = branch.search.route(self._rest)
        return branch.routes[self._rest]

    def _try_on_copy(self, route: Route) -> InputRunner:
        runner = InputRunner(copy_game(self._branch.search.game))
        runner.game.take_events()
        steer(runner, self._branch.first_moves + route)
        return runner

    def _verify(self) -> bool:
        """Try routes on a copy of the game, and keep the first that works. Returns False if none does."""
        search = self._branch.search
        others = _routes_by_the_wall(search, self._rest) if search.game.setup.mode == "finesse" else ()
        for route in (self._find_route(), *others):
            runner = self._try_on_copy(route)
            lock = runner.report.last_lock()
            is_there = lock and (lock.shape.cells(lock.x, lock.y), lock.spin) == (list(self.cells), self._rest[2])
            if is_there and not runner.game.take_events() & REFUSED:
                self._branch.routes[self._rest] = route
                return True
        return False


def placements(game: Game, moment: object = None) -> list[Placement]:
    """Find the placements without changing the game. Each remembers `moment`, for `was_found_at`."""
    runner = InputRunner(copy_without_undo(game))
    get_ready(runner)
    return [] if runner.game.over else _search(runner, moment)


def was_found_at(placement: Placement, moment: object) -> bool:
    return placement._branch.moment is moment


def make(placement: Placement, runner: InputRunner) -> None:
    """Press a placement's inputs, on a game that is as it was when the placement was found."""
    route = placement._find_route()
    runner.play(placement._branch.opening)
    steer(runner, placement._branch.first_moves + route)


def _search(runner: InputRunner, moment: object) -> list[Placement]:
    branches = [_Branch(PieceSearch(runner.game, runner.game.piece), runner.inputs, False, [], moment, {})]
    if runner.game.may_hold and runner.game.mode.allows_hold():
        branches += _held_branch(runner, moment)
    found = [Placement(branch, rest) for branch in branches for rest in branch.search.rests()]
    if _is_predictable(runner.game):
        return found
    verified = [placement for placement in found if placement._verify()]
    later = _after_the_next_rise(runner) if len(verified) < len(found) else None
    return max(verified, _search(later, moment), key=len) if later else verified


def _after_the_next_rise(runner: InputRunner) -> InputRunner | None:
    """A copy of the game just after garbage next rises, which spoils a route. None if the piece can't wait so long."""
    game = runner.game
    if not isinstance(game.mode, Rising) or game.mode.next_rise <= game.ticks:
        return None
    later = InputRunner(copy_game(game))
    later.inputs += runner.inputs
    later.make(game.mode.next_rise - game.ticks)
    return later if later.game.pieces == game.pieces and not later.game.over else None


def _held_branch(runner: InputRunner, moment: object) -> list[_Branch]:
    """The search for the piece that hold brings. The game is copied only if that isn't dealt yet, or can't spawn."""
    game, rules = runner.game, runner.game.rules
    if game.held != NOTHING_HELD or game.queue:
        shape = rules.shapes[game.queue[0] if game.held == NOTHING_HELD else game.held]
        x, y = rules.spawn_x(shape), rules.spawn_y(game, shape)
        if game.well.fits(shape, x, y):
            piece = Piece(rules, game.well)
            piece.period, piece.lock_delay = game.piece.period, game.piece.lock_delay
            piece.enter(shape, x, y)
            return [_Branch(PieceSearch(game, piece), runner.inputs, True, ["hold"], moment, {})]
    after = InputRunner(copy_game(game))
    after.make("hold")
    if after.game.over:
        return []
    return [_Branch(PieceSearch(after.game, after.game.piece), runner.inputs + after.inputs, True, [], moment, {})]


def _is_predictable(game: Game) -> bool:
    """Whether every route is sure to end where the search expects, so that none has to be tried."""
    if not type(game.controls).__module__.startswith(CORE_PACKAGE) or game.setup.mode == "finesse":
        return False
    holds_down = isinstance(game.controls, catalog.load_rules("classic").controls)
    if holds_down and game.piece.period < TICK:  # it may fall past the row that it is wanted in
        return False
    takes_time = holds_down or game.guard > 0 or not game.rules.hard_drop
    return not takes_time or type(game.mode).tick is Mode.tick


def _routes_by_the_wall(search: PieceSearch, rest: Rest) -> Iterator[Route]:
    """The routes that finesse asks for: DAS to the nearer wall, before or after turning, and tap back."""
    shape, place, _ = rest
    is_left = 2 * search.grid.point(place)[0] + shape.width < search.grid.width
    wall, back = ("left wall", "right") if is_left else ("right wall", "left")
    start = search.piece.shape
    choices: list[tuple[Route, int]] = [([], 0), (["cw"], 1), (["ccw"], 3), (["cw", "cw"], 2)]
    for turns, quarters in choices:
        if start.family[(start.state + quarters) % len(start.family)].rows == shape.rows:
            for taps in range(3):
                yield [*turns, wall, *[back] * taps]
                yield [wall, *turns, *[back] * taps]


@lru_cache(1 << 14)
def _cells(grid: BitGrid, shape: Shape, place: int) -> Cells:
    return Cells(shape.cells(*grid.point(place)))
