"""Plays one scenario on the real core, through the real controls. docs/scenarios.md has the keys."""

from __future__ import annotations

import json
from typing import Any

from core import catalog
from core.controls import NAMES
from core.game import Game
from core.shapes import KINDS, STATES, Shape
from sim.files.report import Report
from sim.views.painted_well import PaintedWell

MAX_TICKS = 1_000_000
_KEYS = ("name", "rules", "mode", "level", "seed", "field", "queue", "start", "inputs", "expect")
_NEXT = "next"
# Each word's control, and whether it is pressed and whether released.
_PRESSES = {
    sign + name: (control, sign != "-", sign != "+") for control, name in enumerate(NAMES) for sign in ("", "+", "-")
}


class BadScenario(ValueError):
    def __init__(self, key: str, cause: str) -> None:
        super().__init__(f"{key}: {cause}")


def play(scenario: dict[str, Any]) -> tuple[Game, dict[str, Any]]:
    """The game as it ends, and its result."""
    for key in scenario:
        if key not in _KEYS:
            raise BadScenario(brief(key), f"unknown key; the keys are {', '.join(_KEYS)}")
    _get(scenario, "expect", dict, {})
    inputs = _inputs(_get(scenario, "inputs", list, []))
    game = _prepared_game(scenario)
    report = Report(game)
    for step in inputs:
        if isinstance(step, str) and step != _NEXT:
            control, presses, releases = _PRESSES[step]
            if presses:
                game.press(control)
                report.observe()
            if releases:
                game.release(control)
            continue
        until = game.ticks + step if isinstance(step, int) else None
        while not game.over and (game.ticks < until if until is not None else not game.piece.in_play):
            game.tick()
            report.observe()
        if game.ticks > MAX_TICKS:
            raise BadScenario("inputs", f"more than {MAX_TICKS:,} ticks")
    return game, ({"name": scenario["name"]} if "name" in scenario else {}) | report.result()


def differences(scenario: dict[str, Any], result: dict[str, Any]) -> list[str]:
    """A line for each key of `expect` that the result doesn't match."""
    return [
        f"{brief(key)}: expected {brief(wanted, 300)}, "
        + (f"got {brief(result[key], 300)}" if key in result else "but the result has no such key")
        for key, wanted in (scenario.get("expect") or {}).items()
        if key not in result or wanted != result[key] or isinstance(wanted, bool) != isinstance(result[key], bool)
    ]


def brief(value: object, limit: int = 60) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= limit else text[:limit] + "..."


def _get(scenario: dict[str, Any], key: str, kind: type, default: Any) -> Any:
    value = _whole(scenario.get(key))
    if value is None:
        return default
    if type(value) is not kind:
        wanted = {int: "a whole number", str: "a string", list: "an array", dict: "an object"}[kind]
        raise BadScenario(key, f"{brief(value)} isn't {wanted}")
    return value


def _whole(value: Any) -> Any:
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _inputs(written: list[Any]) -> list[int | str]:
    inputs: list[int | str] = []
    for place, given in enumerate(written, 1):
        step = given.strip().lower() if isinstance(given, str) else _whole(given)
        if not (step >= 0 if type(step) is int else type(step) is str and (step in _PRESSES or step == _NEXT)):
            known = f"{', '.join(NAMES)} (also after + or -), next, and whole numbers of ticks"
            raise BadScenario("inputs", f"unknown input {brief(given)} at place {place}; there are {known}")
        inputs.append(step)
    if sum(step for step in inputs if isinstance(step, int)) > MAX_TICKS:
        raise BadScenario("inputs", f"more than {MAX_TICKS:,} ticks")
    return inputs


def _setup(scenario: dict[str, Any]) -> catalog.Setup:
    given: list[Any] = []
    for key, kind, default in (
        ("rules", str, "modern"),
        ("mode", str, "endless"),
        ("level", int, None),
        ("seed", int, 1),
    ):
        value = _get(scenario, key, kind, default)
        given.append(value.strip().lower()[:60] if kind is str else value)
        try:
            setup = catalog.Setup(*given)  # with one more key each time, to know which is to blame
        except ValueError as error:
            raise BadScenario(key, str(error)) from None
    return setup


def _prepared_game(scenario: dict[str, Any]) -> Game:
    game = Game(_setup(scenario), PaintedWell)
    for letter in "".join(_get(scenario, "queue", str, "").upper().split()):
        if letter not in KINDS:
            raise BadScenario("queue", f"{brief(letter)} isn't one of {KINDS}")
        game.queue.append(game.rules.first_shapes[KINDS.index(letter)].index)
    field = _get(scenario, "field", list, [])
    start = _get(scenario, "start", dict, None)
    if start is None:
        _fill(game, field)
        game.begin()
    else:  # the field may well cover the spawn
        game.begin()
        _fill(game, field)
        fall_timer = game.piece.fall_timer
        game.piece.enter(*_start(game, start))
        game.piece.fall_timer = fall_timer
    return game


def _fill(game: Game, field: list[Any]) -> None:
    well = game.well
    if well.top + len(field) > well.ceiling:
        raise BadScenario("field", f"{len(field)} rows are more than the well holds, {well.ceiling - well.top}")
    for number, row in enumerate(field, 1):
        if not isinstance(row, str) or len(row) != well.width:
            size = f"has {len(row)} cells" if isinstance(row, str) else "isn't a string"
            raise BadScenario("field", f"ragged: row {number} {size}, and the well is {well.width} wide")
        if any(mark.isspace() for mark in row):
            raise BadScenario("field", f"row {number} has a space; write . for an empty cell and # for a filled one")
        well.rows[well.top + len(field) - number] = sum(1 << x for x, mark in enumerate(row) if mark != ".")
    well.survey()


def _start(game: Game, start: dict[str, Any]) -> tuple[Shape, int, int]:
    for key in start:
        if key not in ("cells", "state", "kind"):
            raise BadScenario("start", f"unknown key {brief(key)}; it has cells and state")
    written = start.get("cells")
    if not isinstance(written, list) or len(written) != 4 or not all(map(_is_cell, written)):
        raise BadScenario("start", "cells must be four pairs [x, y] of whole numbers")
    cells = sorted((int(x), int(y)) for x, y in written)
    x, y = cells[0][0], min(y for _, y in cells)
    kind = game.piece.shape.kind
    shapes = [shape for shape in game.piece.shape.family if shape.cells(x, y) == cells]
    if not shapes or start.get("kind", kind) != kind:
        raise BadScenario("start", f"the cells aren't the first piece, {kind}")
    if start.get("state") is not None:
        state = str(start["state"]).upper()
        if state not in tuple(STATES):
            raise BadScenario("start", f"state {brief(start['state'])} isn't one of 0, R, 2, L")
        stated = [shape for shape in shapes if STATES[shape.state] == state]
        if not stated and game.rules.half_turns:  # elsewhere the cells say it all
            raise BadScenario("start", f"the cells aren't {kind} in state {state}")
        shapes = stated or shapes
    if not game.well.fits(shapes[0], x, y):
        raise BadScenario("start", "the cells overlap the field or lie outside the well")
    return shapes[0], x, y


def _is_cell(value: Any) -> bool:
    return isinstance(value, list) and len(value) == 2 and all(type(_whole(number)) is int for number in value)
