"""Plays one scenario on the real core, through the real controls. docs/scenarios.md has the keys."""

from __future__ import annotations

import json
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from itertools import dropwhile
from typing import Any

from core import catalog
from core.controls import NAMES
from core.game import NOTHING_HELD, Game
from core.position import Placing, Position
from core.shapes import KINDS, STATES
from core.well import Well
from sim.files.field_text import rows_from
from sim.files.fumen.codec import decode
from sim.files.fumen.games import chosen_page, paint, scene_of, warn_of_page_in_link
from sim.files.fumen.pages import Page
from sim.library.inputs import WORDS, Input, InputRunner
from sim.views.painted_well import PaintedWell

MAX_TICKS = 1_000_000
MAX_QUEUE = 100_000
MAX_PRACTICE_QUEUE = 5_000  # lower, because each step of undo keeps the rest of the queue
MAX_DEPTH = 20
_ARRANGING_KEYS = ("field", "queue", "hold", "start", "fumen")
_KEYS = ("name", "rules", "mode", "level", "seed", "settings", *_ARRANGING_KEYS, "page", "inputs", "expect")
_KINDS_OF_VALUE = {int: "a whole number", str: "a string", list: "an array", dict: "an object"}


class BadScenario(ValueError):
    """A scenario is invalid. The message names the key and the cause."""

    def __init__(self, key: str, cause: str) -> None:
        super().__init__(key, cause)

    def __str__(self) -> str:
        return ": ".join(self.args)


def play(scenario: dict[str, Any]) -> tuple[Game, dict[str, Any]]:
    """Play a scenario, and return the game as it ends and its result."""
    game, inputs = opening(scenario, PaintedWell)
    runner = InputRunner(game)
    for step in inputs:
        runner.make(step)
        if game.ticks > MAX_TICKS:
            raise BadScenario("inputs", f"more than {MAX_TICKS:,} ticks")
    return game, echoed(scenario) | runner.report.result()


def opening(scenario: dict[str, Any], make_well: Callable[[Game], Well] | None = None) -> tuple[Game, list[Input]]:
    """Check a scenario. Returns the game with its first piece in play, and the inputs that are to follow."""
    for key, value in scenario.items():
        if key not in _KEYS:
            raise BadScenario(brief(key), f"unknown key; the keys are {', '.join(_KEYS)}")
        if _is_too_deep(value):
            raise BadScenario(key, f"it is nested more than {MAX_DEPTH} deep")
    _get(scenario, "expect", dict, {})
    inputs = checked_inputs(_get(scenario, "inputs", list, []))
    setup, page = _setup(scenario), _page(scenario)
    game = _position(scenario, setup, page).new_game(make_well)
    rows = _get(scenario, "field", list, [])
    if not page and set("".join(rows)) & set(KINDS):
        page = Page(tuple(dropwhile(lambda row: not any(rows_from([row], game.well.width)), rows)))
    if page:
        paint(game, page)
    return game, inputs


def is_arranged(scenario: dict[str, Any]) -> bool:
    """Whether the scenario starts from a position, and not just from a setup."""
    return any(_plain(scenario.get(key)) for key in _ARRANGING_KEYS)


def echoed(scenario: dict[str, Any]) -> dict[str, Any]:
    return {"name": scenario["name"]} if "name" in scenario else {}


def differences(scenario: dict[str, Any], result: dict[str, Any]) -> list[str]:
    """A line for each key of `expect` that the result doesn't match."""
    return [
        f"{brief(key)}: expected {brief(wanted, 300)}, "
        + (f"got {brief(result[key], 300)}" if key in result else "but the result has no such key")
        for key, wanted in (scenario.get("expect") or {}).items()
        if key not in result or not _matches(key, wanted, result[key])
    ]


def checked_inputs(written: list[Any]) -> list[Input]:
    inputs: list[Input] = []
    for place, given in enumerate(written, 1):
        step = _word(given) if isinstance(given, str) else _plain(given)
        if not (step >= 0 if type(step) is int else type(step) is str and step in WORDS):
            known = f"{', '.join(NAMES)} (also after + or -), next, undo, and whole numbers of ticks"
            raise BadScenario("inputs", f"unknown input {brief(given)} at place {place}; there are {known}")
        inputs.append(step)
    if sum(step for step in inputs if isinstance(step, int)) > MAX_TICKS:
        raise BadScenario("inputs", f"more than {MAX_TICKS:,} ticks")
    return inputs


def brief(value: object, limit: int = 60) -> str:
    try:
        text = json.dumps(value, ensure_ascii=False, default=repr)
    except (RecursionError, TypeError, ValueError):
        text = f"a {type(value).__name__}"
    return text if len(text) <= limit else text[:limit] + "..."


def _matches(key: str, wanted: Any, got: Any) -> bool:
    if key == "field" and got and isinstance(wanted, (list, tuple)):  # it may use any of a field's characters
        try:
            return rows_from(wanted, len(got[0])) == rows_from(got, len(got[0]))
        except ValueError:
            return False
    return _as_json(wanted) == _as_json(got) and isinstance(wanted, bool) == isinstance(got, bool)


def _as_json(value: Any) -> Any:
    if isinstance(value, (list, tuple)):
        return [_as_json(item) for item in value]
    return {key: _as_json(item) for key, item in value.items()} if isinstance(value, Mapping) else value


def _is_too_deep(value: object) -> bool:
    level = [value]
    for _ in range(MAX_DEPTH + 1):
        containers = {id(item): item for item in level if isinstance(item, (dict, list, tuple))}
        if not containers:
            return False
        level = [
            item for outer in containers.values() for item in (outer.values() if isinstance(outer, dict) else outer)
        ]
    return True


def _get(scenario: dict[str, Any], key: str, kind: type, default: Any) -> Any:
    value = _plain(scenario.get(key))
    if value is None:
        return default
    if type(value) is not kind:
        raise BadScenario(key, f"{brief(value)} isn't {_KINDS_OF_VALUE[kind]}")
    return value


def _word(typed: str) -> str:
    """Normalise a typed word, such as one in capitals or full-width letters."""
    return unicodedata.normalize("NFKC", typed).strip().lower()


def _plain(value: Any) -> Any:
    """Convert a value to JSON's own types: 3.0 to 3, and tuples, mappings, enums and NumPy's types likewise."""
    if isinstance(value, type):
        return value
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, float) and value.is_integer() or hasattr(value, "__index__") and not isinstance(value, bool):
        return int(value)
    if isinstance(value, Mapping):
        return dict(value)
    return list(value) if isinstance(value, (list, tuple)) else value


@contextmanager
def _errors_of(key: str) -> Iterator[None]:
    """Report a ValueError as a mistake in that key of the scenario."""
    try:
        yield
    except BadScenario:
        raise
    except ValueError as error:
        raise BadScenario(key, str(error)) from None


def _setup(scenario: dict[str, Any]) -> catalog.Setup:
    given: dict[str, Any] = {}
    for key, kind, default in (
        ("rules", str, "modern"),
        ("mode", str, "endless"),
        ("level", int, None),
        ("seed", int, 1),
        ("settings", dict, {}),
    ):
        value = _get(scenario, key, kind, default)
        if kind is dict:
            value = {str(name)[:60]: int(n) if isinstance(n, bool) else _plain(n) for name, n in value.items()}
        given[key] = _word(value[:60]) if kind is str else value
        with _errors_of(key):
            setup = catalog.Setup(**given)  # one key is added at a time, so that an error names the right one
    return setup


def _page(scenario: dict[str, Any]) -> Page | None:
    text, number = _get(scenario, "fumen", str, None), _get(scenario, "page", int, None)
    if text is None:
        if number is not None:
            raise BadScenario("page", "it is a fumen's page, and there is no fumen")
        return None
    if scenario.get("field") is not None:
        raise BadScenario("fumen", "it gives the field, so leave out either fumen or field")
    with _errors_of("fumen"):
        pages = decode(text)
    with _errors_of("page"):
        warn_of_page_in_link(text, number)
        return chosen_page(pages, number)


def _position(scenario: dict[str, Any], setup: catalog.Setup, page: Page | None) -> Position:
    with _errors_of("settings" if setup.settings else "mode"):
        blank = Game(setup)
    with _errors_of("fumen"):
        scene = scene_of(page, blank.rules) if page else None
    with _errors_of("field"):
        field = _get(scenario, "field", list, [])
        if len(field) > blank.well.ceiling:
            raise ValueError(f"{len(field)} rows are more than the well holds, {blank.well.ceiling}")
        rows = scene.rows if scene else rows_from(field, blank.well.width)
        garbage = setup.settings.get("garbage", 0)
        if len(rows) + garbage > blank.well.ceiling:
            raise ValueError(
                f"{len(rows)} rows and {garbage} of garbage are more than the well holds, {blank.well.ceiling}"
            )
    queue = _shapes(scenario, "queue", blank, scene.queue if scene else [])
    held = _shapes(scenario, "hold", blank, scene.held if scene else [])
    if len(held) > blank.rules.hold:
        raise BadScenario("hold", "it is one letter" if blank.rules.hold else f"{setup.rules} has no hold")
    start = _get(scenario, "start", dict, None)
    with _errors_of("start"):
        piece = None if start is None else _start(Position.arranged(setup, (), queue[:1]).new_game(), start)
    with _errors_of("fumen" if page else "field"):
        position = Position.arranged(setup, rows, queue, held[0] if held else NOTHING_HELD)
    with _errors_of("start"):
        return Position.arranged(setup, rows, queue, held[0] if held else NOTHING_HELD, piece) if piece else position


def _shapes(scenario: dict[str, Any], key: str, game: Game, default: list[int]) -> list[int]:
    written = _get(scenario, key, str, None)
    if written is None:
        return default
    letters = "".join(_word(written[: 4 * MAX_QUEUE]).upper().replace(",", " ").split())
    most = MAX_PRACTICE_QUEUE if game.setup.mode == "practice" else MAX_QUEUE
    if len(letters) > most or len(written) > 4 * MAX_QUEUE:
        raise BadScenario(key, f"more than {most:,} pieces")
    if unknown := letters.lstrip(KINDS):
        raise BadScenario(key, f"{brief(unknown[0])} isn't one of {KINDS}")
    return [game.rules.first_shapes[KINDS.index(letter)].index for letter in letters]


def _start(game: Game, start: dict[str, Any]) -> Placing:
    for key in start:
        if key not in ("cells", "state", "kind"):
            raise ValueError(f"unknown key {brief(key)}; it has cells and state")
    first, written = game.piece.shape, _plain(start.get("cells"))
    if not isinstance(written, list) or len(written) != len(first.cells()) or not all(map(_is_cell, written)):
        raise ValueError("cells must be four pairs [x, y] of whole numbers")
    cells = sorted((int(x), int(y)) for x, y in written)
    x, y = cells[0][0], min(y for _, y in cells)
    shapes = [shape for shape in first.family if shape.cells(x, y) == cells]
    if not shapes or start.get("kind", first.kind) != first.kind:
        raise ValueError(f"the cells aren't the first piece, {first.kind}")
    if start.get("state") is not None:
        state = str(start["state"]).upper()
        if state not in tuple(STATES):
            raise ValueError(f"state {brief(start['state'])} isn't one of 0, R, 2, L")
        stated = [shape for shape in shapes if STATES[shape.state] == state]
        if not stated and game.rules.half_turns:  # only modern needs the state; in other rules the cells are enough
            raise ValueError(f"the cells aren't {first.kind} in state {state}")
        shapes = stated or shapes
    return Placing(shapes[0].index, x, y)


def _is_cell(value: Any) -> bool:
    cell = _plain(value)
    return isinstance(cell, list) and len(cell) == 2 and all(type(_plain(number)) is int for number in cell)
