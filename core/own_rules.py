"""Checks a user's own rule set, and adds it to the catalog. A desktop and a handheld both use this."""

from __future__ import annotations

from core import catalog
from core.game import Game
from core.piece import INSTANT
from core.rules import RuleSet
from core.shapes import KINDS, Shape

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

OURS = ("modern", "classic", "wide", "tall", "plain")
_FIGURES = (
    ("width", 4, 16),  # the bot can't evaluate a wider well
    ("height", 4, 40),
    ("headroom", 0, 40),
    ("previews", 0, 7),
) + tuple([(name, 0, 1_000_000) for name in ("hard_drop_points", "lock_delay", "lock_restarts", "clear_ticks")])
_LONGEST_ROUTE = 4  # presses; `Routes` takes a longer route for none
_LONGEST_NAME = 16
_TALLEST_SHAPE = 4  # a lock records the rows that it cleared in four bits


def rule_set_in(names: dict[str, Any], module: str) -> RuleSet:
    """The one that a file offers, given the file's globals and the name that it was run under."""
    if "RULES" in names:
        if not isinstance(names["RULES"], RuleSet):
            raise ValueError("RULES must be an instance of a RuleSet, as in RULES = Mine()")
        return names["RULES"]
    classes = [kind for kind in names.values() if isinstance(kind, type) and issubclass(kind, RuleSet)]
    classes = [kind for kind in classes if kind.__module__ == module]
    if len(classes) != 1:
        raise ValueError(f"it has {len(classes) or 'no'} subclasses of RuleSet; say which to play: RULES = Mine()")
    rules: RuleSet = classes[0]()
    return rules


def offer(rules: RuleSet, modes: tuple[str, ...] = ()) -> str:
    """Add a rule set to the catalog, and return its name there. Raises ValueError if it can't be played.

    Finding its modes takes a trial game. With the `modes` of an earlier trial, there is none.
    """
    _check_figures(rules)
    name = _name_of(rules)
    levels = getattr(rules, "levels", catalog.levels(rules.based_on or "modern", "endless"))
    if not isinstance(levels, range) or not levels or levels[0] < 0 or levels.step != 1:
        raise ValueError("levels must be a range, such as range(1, 16)")
    catalog.offer(name, rules, modes or ("endless",), levels)
    if not modes:
        catalog.offer(name, rules, _tried_modes(name, rules, levels), levels)
    return name


def _tried_modes(name: str, rules: RuleSet, levels: range) -> tuple[str, ...]:
    attempt = "start a game"
    try:
        game = Game(catalog.Setup(name))
        problem = _problem_at_start(game, levels)
        if not problem:
            attempt = "lock a piece"
            problem = _problem_in_a_lock(game)
            modes = _modes_of(rules)
    except Exception as error:
        raise ValueError(f"{_class_name(rules)} can't {attempt}: {type(error).__name__}: {error}") from error
    if problem:
        raise ValueError(problem)
    return modes


def _modes_of(rules: RuleSet) -> tuple[str, ...]:
    has = {
        "marathon": rules.based_on == "modern",  # in other rules it means endless
        "master": rules.lock_delay > 0,
        "finesse": _has_short_routes(rules),
        "combo": _can_be_narrowed(rules),
    }
    return tuple([mode for mode in catalog.modes("modern") if has.get(mode, True)])


def _has_short_routes(rules: RuleSet) -> bool:
    from core.routes import Routes

    routes = Routes(rules)
    places = ((shape, x) for shape in rules.shapes for x in range(rules.width - shape.width + 1))
    return all(routes.presses(shape, x) <= _LONGEST_ROUTE for shape, x in places)


def _can_be_narrowed(rules: RuleSet) -> bool:
    try:
        rules.narrowed(catalog.load_mode("combo").width)
    except (TypeError, ValueError):  # its class takes arguments, or a piece has no room
        return False
    return True


def _class_name(rules: RuleSet) -> str:
    return type(rules).__name__  # build: allow


def _name_of(rules: RuleSet) -> str:
    given = str(getattr(rules, "name", _class_name(rules))).lower()
    words = "".join([sign if "a" <= sign <= "z" or "0" <= sign <= "9" else " " for sign in given]).split()
    name = "-".join(words)[:_LONGEST_NAME].strip("-") or "own"
    return "own-" + name if name in OURS or name in catalog.modes("modern") else name


def _check_figures(rules: RuleSet) -> None:
    for name, lowest, highest in _FIGURES:
        if type(getattr(rules, name)) is not int or not lowest <= getattr(rules, name) <= highest:
            raise ValueError(f"{name} must be a whole number from {lowest} to {highest}")
    if not hasattr(rules, "first_shapes"):
        raise ValueError("its __init__ must call super().__init__()")
    if not all([isinstance(shape, Shape) for shape in rules.shapes]) or len(rules.first_shapes) != len(KINDS):
        raise ValueError(f"shapes must come from build(), with pictures for each of {KINDS}")
    for shape in rules.shapes:
        if shape.height > _TALLEST_SHAPE or len(shape.family) > 4:
            raise ValueError(f"{shape.kind} may have up to four orientations, of up to {_TALLEST_SHAPE} rows")


def _problem_at_start(game: Game, levels: range) -> str | None:
    rules = game.rules
    for shape in rules.first_shapes:
        if not game.well.fits(shape, rules.spawn_x(shape), rules.spawn_y(game, shape)):
            return f"{shape.kind} spawns outside the well; see spawn_x and spawn_y"
    for level in range(levels[0], min(levels[-1] + 1, levels[0] + 100)):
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
