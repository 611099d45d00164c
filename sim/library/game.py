"""The library's `Game`. It wraps a core game, and changes it only through a scenario's inputs."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import deepcopy
from random import SystemRandom
from typing import Any, Literal, NamedTuple, NoReturn

from core import game as core_game
from core.controls import NAMES
from core.dice import SEED_MASK
from core.recorder import MAX_EVENTS, Recorder
from core.replay.encoding import from_recorder
from core.replay.snapshot import capture
from core.rules import RuleSet
from sim.files import report, scenario
from sim.files.fumen.games import position_as_fumen
from sim.library.copying import copy_game
from sim.library.inputs import UNDO_WORD, Input, InputRunner
from sim.library.kinds_well import KindsWell
from sim.library.names import ControlName, ModeName, RulesName
from sim.library.records import Lock, Piece
from sim.library.replays import played_to
from sim.library.scenarios import check_expectations, with_rules_offered
from sim.library.search.placements import Placement, make, placements, was_found_at


class BadPlacement(ValueError):
    """The placement isn't one of the game's present ones. The game is unchanged."""


class _Start(NamedTuple):
    """How a game began, which lets it be played again from its inputs."""

    game: core_game.Game
    is_arranged: bool  # it began from a position, and not just from its setup
    name: dict[str, Any]  # the key `name` for the result, or nothing


class _Loaded(NamedTuple):
    """The start of a game that came from a replay: the arguments of `load_replay`."""

    text: str
    piece: int | None


class _History(NamedTuple):
    """A node in the linked list of inputs, which copies share. The newest node identifies the present moment."""

    inputs: list[Input]
    earlier: _History | None


class Game:
    """A game to play from Python. `new_game` makes one. Its properties have the values of a scenario's result."""

    __slots__ = ("_game", "_history", "_placements", "_report", "_start")

    def __init__(self, start: _Start | _Loaded, game: core_game.Game, so_far: report.Report, history: _History) -> None:
        self._start, self._game, self._report, self._history = start, game, so_far, history
        self._placements: list[Placement] | None = None

    def placements(self) -> list[Placement]:
        """Every distinct resting place that the controls can reach. The list is empty once the game is over."""
        if self._placements is None:
            self._placements = placements(self._game, self._history)
        return self._placements[:]

    def place(self, placement: Placement) -> Lock:
        """Press the placement's inputs, and wait for the next piece."""
        if not isinstance(placement, Placement):
            raise BadPlacement(f"{scenario.brief(placement)} isn't a placement; choose one from placements()")
        if not was_found_at(placement, self._history):
            cause = "the game is over" if self.over else "it was found earlier, or in another game"
            raise BadPlacement(f"{placement} is stale: {cause}")
        self._advance(lambda runner: make(placement, runner))
        self._history = placement._leads_to or self._history
        lock = self._report.last_lock()
        assert lock
        return Lock(lock)

    def press(self, control: ControlName) -> None:
        """Press a control, which stays down until `release`."""
        self._key("+", control)

    def release(self, control: ControlName) -> None:
        """Let go of a control."""
        self._key("-", control)

    def tick(self, ticks: int = 1) -> None:
        """Let time pass. There are 60 ticks to a second."""
        if isinstance(ticks, str):
            raise scenario.BadScenario("ticks", f"{scenario.brief(ticks)} isn't a whole number")
        self.play([ticks])

    def play(self, inputs: Iterable[str | int]) -> None:
        """Apply a scenario's inputs. If one of them is bad, none is applied."""
        is_one = isinstance(inputs, (str, bytes)) or not isinstance(inputs, Iterable)
        checked = scenario.checked_inputs([inputs] if is_one else list(inputs))
        if any(checked):
            self._advance(lambda runner: runner.play(checked))

    def undo(self) -> None:
        """In practice, go back to the start of the last locked piece's turn. In other modes it does nothing."""
        self.play([UNDO_WORD])

    def copy(self) -> Game:
        """An independent game in the same state. This game's placements are valid in it too."""
        game = copy_game(self._game)
        copied = Game(self._start, game, self._report.copy_for(game), self._history)
        copied._placements = self._placements
        return copied

    def result(self) -> dict[str, Any]:
        """All that `pocketmino run` would print."""
        return (_own_copy(self._start.name) if isinstance(self._start, _Start) else {}) | self._report.result()

    def replay(self) -> str:
        """The game so far, as the line of text that a replay's file holds."""
        start, buffer = self._start, bytearray(MAX_EVENTS)
        if isinstance(start, _Loaded):
            recorder = played_to(*start, buffer)[0].recorder
        else:
            recorder = Recorder(copy_game(start.game), buffer, capture(start.game, b"") if start.is_arranged else b"")
        InputRunner(recorder.game, recorder=recorder).play(self.inputs)
        if recorder.outgrown():
            raise ValueError("the game is too long for a replay")
        return "".join(from_recorder(recorder).line_parts())

    def fumen(self) -> str:
        """The present position as fumen, with the pieces in view as a quiz."""
        return position_as_fumen(self._game)

    @property
    def inputs(self) -> list[str | int]:
        """All inputs so far. With the arguments of `new_game`, they make a scenario that leads here."""
        chunks: list[list[Input]] = []
        link: _History | None = self._history
        while link:
            chunks.append(link.inputs)
            link = link.earlier
        return [step for chunk in reversed(chunks) for step in chunk]

    @property
    def field(self) -> list[str]:
        well = self._game.well
        return report.drawn(well.rows[: well.top], well.width)

    @property
    def kinds(self) -> list[str]:
        """`field`, with its piece's letter in each cell. Garbage, and any cell of unknown kind, is `#`."""
        assert isinstance(self._game.well, KindsWell)
        return self._game.well.drawn()

    @property
    def piece(self) -> Piece | None:
        found = report.piece_in_play(self._game)
        return Piece(found) if found else None

    @property
    def hold(self) -> str | None:
        return report.held_kind(self._game)

    @property
    def may_hold(self) -> bool:
        """Whether hold would work now."""
        return self._game.piece.in_play and self._game.may_hold and self._game.mode.allows_hold()

    @property
    def combo(self) -> int:
        """How many locks in a row have cleared lines. It is the `combo` that the next lock has, if that clears."""
        return self._game.streak

    @property
    def back_to_back(self) -> bool:
        """Whether the last clear was a four or a spin, so that another would be back-to-back."""
        return self._game.back_to_back

    @property
    def incoming(self) -> int:
        """The rows of garbage that are on their way."""
        return self._game.mode.incoming

    @property
    def seed(self) -> int:
        """The seed that deals this game's pieces."""
        return self._game.setup.seed

    @property
    def next(self) -> str:
        return report.previews(self._game)

    @property
    def locks(self) -> list[Lock]:
        return [Lock(lock) for lock in self._report.locks()]

    @property
    def garbage(self) -> int:
        return self._report.garbage()

    @property
    def score(self) -> int:
        return self._game.score

    @property
    def lines(self) -> int:
        return self._game.lines

    @property
    def level(self) -> int:
        return self._game.level

    @property
    def ticks(self) -> int:
        return self._game.ticks

    @property
    def pieces(self) -> int:
        return self._game.pieces

    @property
    def over(self) -> bool:
        return self._game.over

    @property
    def won(self) -> bool:
        return self._game.won

    @property
    def faults(self) -> int:
        return self._tally("faults")

    @property
    def sent(self) -> int:
        return self._tally("sent")

    @property
    def wipes(self) -> int:
        return self._tally("wipes")

    @property
    def width(self) -> int:
        return self._game.well.width

    @property
    def height(self) -> int:
        """The well's height, without the hidden rows above it."""
        return self._game.rules.height

    @property
    def full_height(self) -> int:
        """The well's height with the hidden rows. Every cell's y is less than this."""
        return self._game.well.ceiling

    def __str__(self) -> str:
        """The well, with `@` for the piece in play."""
        piece, well = self.piece, self._game.well
        cells = piece.cells if piece else ()
        top = max(self.height, well.top, *(y + 1 for _, y in cells))
        rows = report.drawn(well.rows[:top], well.width)
        for x, y in cells:
            rows[-1 - y] = rows[-1 - y][:x] + "@" + rows[-1 - y][x + 1 :]
        return "\n".join(rows)

    def __repr__(self) -> str:
        setup = self._game.setup
        return f"<Game {setup.rules} {setup.mode}: {self.pieces} pieces, {self.lines} lines{', over' * self.over}>"

    def __copy__(self) -> Game:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Game:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle the start and the inputs, to be played again. The linked lists are too deep for pickle."""
        return _played, (self._start, self.inputs)

    def _key(self, sign: str, control: str) -> None:
        name = str(control).strip().lower() if isinstance(control, str) else None
        if name == UNDO_WORD:
            self.play([UNDO_WORD] if sign == "+" else [])
        elif name in NAMES:
            self.play([sign + name])
        else:
            raise scenario.BadScenario("control", f"{scenario.brief(control)} isn't one of {', '.join(NAMES)}")

    def _advance(self, act: Callable[[InputRunner], None]) -> None:
        """Apply inputs atomically: a user's rules may raise halfway through a lock, and so may Ctrl-C."""
        runner = InputRunner(self._game, self._report)
        try:
            act(runner)
            self._placements, self._history = None, _History(runner.inputs, self._history)
        except BaseException:
            again = _played(self._start, self.inputs)  # slow but rare; a copy before each call would cost more
            self._game, self._report = again._game, again._report
            raise

    def _tally(self, name: str) -> int:
        if name not in self._game.mode.tallies:
            raise AttributeError(f"a game of {self._game.setup.mode} has no {name}")
        tally: int = getattr(self._game.mode, name)
        return tally


def _own_copy(name: dict[str, Any]) -> dict[str, Any]:
    return deepcopy(name) if isinstance(name.get("name"), dict | list | set | tuple) else name


def _played(start: _Start | _Loaded, inputs: list[Input]) -> Game:
    if isinstance(start, _Loaded):
        playback, so_far = played_to(*start)
        runner = InputRunner(playback.game, so_far)
    else:
        runner = InputRunner(copy_game(start.game))
    runner.play(inputs)
    return Game(start, runner.game, runner.report, _History(runner.inputs, None))


def load_replay(text: str, piece: int | None = None) -> Game:
    """The game of a replay's text: at its end, or with that piece, from 1, just spawned. Raises ValueError."""
    return _played(_Loaded(text, piece), [])


def chained(game: Game, choose: Callable[[Game], Placement | None]) -> list[Placement]:
    """Play on a copy until `choose` gives None. `game` can then place those placements, one after another."""
    trial, chosen = game.copy(), []
    while placement := choose(trial):
        trial.place(placement)
        placement._leads_to = trial._history
        chosen.append(placement)
    return chosen


def core_of(game: Game) -> core_game.Game:
    """The core game as the next placement finds it, with a piece in play unless it is over. Don't change it."""
    return game.placements()[0]._branch.search.game if game.placements() else game._game


def new_game(
    rules: RulesName | RuleSet | None = None,
    mode: ModeName | None = None,
    *,
    level: int | None = None,
    seed: int | Literal["random"] | None = None,
    settings: Mapping[str, int] | None = None,
    field: Sequence[str] | None = None,
    queue: str | None = None,
    hold: str | None = None,
    start: Mapping[str, Any] | None = None,
    fumen: str | None = None,
    page: int | None = None,
    inputs: Sequence[str | int] | None = None,
    name: object = None,
    expect: Mapping[str, Any] | None = None,
    **unknown: NoReturn,
) -> Game:
    """A game with its first piece in play. The arguments are a scenario's keys, and a bad one raises BadScenario.

    The seed is 1 unless you give one, so a program does the same each time. `seed="random"` draws a fresh one.
    """
    if isinstance(seed, str) and seed == "random":
        seed = SystemRandom().randint(0, SEED_MASK)
    given = {
        "rules": rules, "mode": mode, "level": level, "seed": seed, "settings": settings, "field": field,
        "queue": queue, "hold": hold, "start": start, "fumen": fumen, "page": page, "inputs": inputs, "name": name,
        "expect": expect,
    }  # fmt: skip
    keys = with_rules_offered({key: value for key, value in given.items() if value is not None} | unknown)
    first, steps = scenario.opening(keys, KindsWell)
    game = _played(_Start(first, scenario.is_arranged(keys), _own_copy(scenario.echoed(keys))), steps)
    if expect:
        check_expectations(keys, game.result())
    return game
