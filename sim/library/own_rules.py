"""Checks a user's own rule set, and adds it to the catalog. A file is run only if the user gives its path."""

from __future__ import annotations

import builtins
import re
import sys
import traceback
from pathlib import Path
from types import ModuleType

from core import catalog
from core.game import Game
from core.modes.combo import MODE as COMBO
from core.piece import INSTANT
from core.routes import Routes
from core.rules import RuleSet
from core.shapes import KINDS, Shape
from sim.errors import UserError, decode_text, read_input

MAX_BYTES = 1 << 20
_OURS = {name: catalog.load_rules(name) for name in ("modern", "classic", "wide", "tall", "plain")}
_FIGURES = {
    "width": range(4, 17),  # the bot can't evaluate a wider well
    "height": range(4, 41),
    "headroom": range(41),
    "previews": range(8),
    **dict.fromkeys(("hard_drop_points", "lock_delay", "lock_restarts", "clear_ticks"), range(1_000_001)),
}
_LONGEST_ROUTE = 4  # presses; `Routes` takes a longer route for none
_LONGEST_NAME = 16
_TALLEST_SHAPE = 4  # a lock records the rows that it cleared in four bits
_MODULE = "pocketmino_own_rules"


def is_file(rules: str) -> bool:
    """Whether `--rules` names a file, and not one of ours."""
    return rules.lower().endswith(".py") or "/" in rules or "\\" in rules


def load(path: str | Path) -> str:
    """Run a file, offer its rule set, and return the name for a `Setup`. Raises UserError."""
    source = decode_text(read_input(Path(path).expanduser(), MAX_BYTES), path)
    module = sys.modules[_MODULE] = ModuleType(_MODULE)
    vars(module).update(__file__=str(path), __builtins__=builtins)
    try:
        exec(compile(source, str(path), "exec", dont_inherit=True), vars(module))
        return offer(_rule_set_in(module))
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb((error.__cause__ or error).__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(path)]
        where = f"{path}, line {lines[-1]}" if lines else path
        is_ours = type(error) is ValueError and (error.__cause__ or not lines)
        raise UserError(f"{where}: {error if is_ours else f'{type(error).__name__}: {error}'}") from None


def offer(rules: RuleSet) -> str:
    """Add a rule set to the catalog, and return its name there. Raises ValueError if it can't be played."""
    for name, ours in _OURS.items():
        if rules is ours:
            return name
    _check_figures(rules)
    name = _name_of(rules)
    like = next((known for known, ours in _OURS.items() if isinstance(rules, type(ours))), "modern")
    levels = getattr(rules, "levels", catalog.levels(like, "endless"))
    if not isinstance(levels, range) or not levels or levels[0] < 0 or levels.step != 1:
        raise ValueError("levels must be a range, such as range(1, 16)")
    catalog.offer(name, rules, its_levels=levels)
    attempt = "start a game"
    try:
        game = Game(catalog.Setup(name))
        if not (problem := _problem_at_start(game, levels)):
            attempt = "lock a piece"
            problem = _problem_in_a_lock(game)
            catalog.offer(name, rules, _modes_of(rules), levels)
    except Exception as error:
        raise ValueError(f"{type(rules).__name__} can't {attempt}: {type(error).__name__}: {error}") from error
    if problem:
        raise ValueError(problem)
    return name


def _modes_of(rules: RuleSet) -> tuple[str, ...]:
    has = {
        "marathon": isinstance(rules, type(_OURS["modern"])),  # in other rules it means endless
        "master": rules.lock_delay > 0,
        "finesse": _has_short_routes(rules),
        "combo": _can_be_narrowed(rules),
    }
    return tuple(mode for mode in catalog.modes("modern") if has.get(mode, True))


def _has_short_routes(rules: RuleSet) -> bool:
    routes = Routes(rules)
    places = ((shape, x) for shape in rules.shapes for x in range(rules.width - shape.width + 1))
    return all(routes.presses(shape, x) <= _LONGEST_ROUTE for shape, x in places)


def _can_be_narrowed(rules: RuleSet) -> bool:
    try:
        rules.narrowed(COMBO.width)
    except (TypeError, ValueError):  # its class takes arguments, or a piece has no room
        return False
    return True


def _rule_set_in(module: ModuleType) -> RuleSet:
    names = vars(module)
    if "RULES" in names:
        if not isinstance(names["RULES"], RuleSet):
            raise ValueError("RULES must be an instance of a RuleSet, as in RULES = Mine()")
        return names["RULES"]
    classes = [kind for kind in names.values() if isinstance(kind, type) and kind.__module__ == _MODULE]
    rule_sets = [kind for kind in classes if issubclass(kind, RuleSet)]
    if len(rule_sets) != 1:
        raise ValueError(f"it has {len(rule_sets) or 'no'} subclasses of RuleSet; say which to play: RULES = Mine()")
    return rule_sets[0]()


def _name_of(rules: RuleSet) -> str:
    given = str(getattr(rules, "name", type(rules).__name__))
    name = "-".join(re.findall(r"[a-z0-9]+", given.lower()))[:_LONGEST_NAME].strip("-") or "own"
    return "own-" + name if name in _OURS or name in catalog.modes("modern") else name


def _check_figures(rules: RuleSet) -> None:
    for name, allowed in _FIGURES.items():
        if type(getattr(rules, name)) is not int or getattr(rules, name) not in allowed:
            raise ValueError(f"{name} must be a whole number from {allowed[0]} to {allowed[-1]}")
    if not hasattr(rules, "first_shapes"):
        raise ValueError("its __init__ must call super().__init__()")
    if not all(isinstance(shape, Shape) for shape in rules.shapes) or len(rules.first_shapes) != len(KINDS):
        raise ValueError(f"shapes must come from build(), with pictures for each of {KINDS}")
    for shape in rules.shapes:
        if shape.height > _TALLEST_SHAPE or len(shape.family) > 4:
            raise ValueError(f"{shape.kind} may have up to four orientations, of up to {_TALLEST_SHAPE} rows")


def _problem_at_start(game: Game, levels: range) -> str | None:
    rules = game.rules
    for shape in rules.first_shapes:
        if not game.well.fits(shape, rules.spawn_x(shape), rules.spawn_y(game, shape)):
            return f"{shape.kind} spawns outside the well; see spawn_x and spawn_y"
    for level in levels[:100]:
        period = rules.period(level)
        if type(period) is not int or period < 0:
            return f"period({level}) must be a whole number of TICKs or MILLISECONDs, such as 500 * MILLISECOND"
        if period == INSTANT and not rules.lock_delay:
            return "a piece that falls instantly needs a lock_delay"
    game.begin()
    return None


def _problem_in_a_lock(game: Game) -> str | None:
    while game.piece.in_play and not game.pieces:
        game.step_down(False)
    for method, figure in (("score", game.score), ("level", game.level), ("entry_ticks", game.wait)):
        if type(figure) is not int:
            return f"{method} must return a whole number"
    return None
