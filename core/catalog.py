"""The table of rule sets and modes. The code of each is loaded only when it is played."""

from __future__ import annotations

from collections import namedtuple

from core.gauges import COMBO, FAULTS, SCORE, TIME
from core.loader import load
from core.words import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.modes import Mode
    from core.rules import RuleSet

_ENDLESS = ("endless",)
_ALL_MODES = (
    "marathon", "endless", "sprint", "ultra", "dig", "zen", "finesse", "versus-easy", "versus", "versus-hard",
    "master", "survival", "combo", "practice", "custom",
)  # fmt: skip
_UNLISTED_MODES = ("practice", "puzzle", "match")  # these start from a position or a rival, in any rule set

# `name` is the rule set's file in core/rules. The levels are those that a game may start at.
RuleSetEntry = namedtuple("RuleSetEntry", ("name", "lowest_level", "highest_level", "modes"))
RULE_SETS = [
    RuleSetEntry("modern", 1, 15, _ALL_MODES),
    RuleSetEntry("classic", 0, 19, _ENDLESS),
    RuleSetEntry("wide", 1, 1, _ENDLESS),
    RuleSetEntry("tall", 0, 0, _ENDLESS),
    RuleSetEntry("plain", 1, 1, _ENDLESS),
]
_OWN_RULES: dict[str, RuleSet] = {}

# A mode's traits, as bits. A race is ranked only if it is won, and a lower result is better.
_TIMED, _RACE, _SHORT, _UNRANKED, _ONE_LEVEL = 1, 2, 4, 8, 16
# Each mode's ranking gauge and traits, by its file in core/modes. One that isn't listed is ranked by score.
_MODES = {
    "sprint": (TIME, _TIMED | _RACE),
    "ultra": (SCORE, _TIMED),
    "dig": (TIME, _TIMED | _RACE),
    "zen": (SCORE, _ONE_LEVEL),
    "finesse": (FAULTS, _TIMED | _RACE),
    "versus": (TIME, _TIMED | _RACE),
    "master": (SCORE, _ONE_LEVEL),
    "survival": (TIME, _TIMED | _ONE_LEVEL),
    "combo": (COMBO, _SHORT | _ONE_LEVEL),
    "practice": (SCORE, _SHORT | _UNRANKED | _ONE_LEVEL),
    "puzzle": (SCORE, _SHORT | _UNRANKED | _ONE_LEVEL),
    "custom": (SCORE, _UNRANKED | _ONE_LEVEL),
    "match": (TIME, _TIMED | _UNRANKED),
}

# Handling is DAS and ARR, in ticks, and SDF (the soft drop factor). An ARR or SDF of 0 is instant.
DEFAULT_HANDLING = (10, 2, 20)
FORMAT = 3
SEPARATE_BAG = "separate_bag"  # a setting of each new game of a user's rules; see `Game.bag`


class Setup:
    """Everything that a game depends on besides the presses. Raises ValueError if there is no such game.

    `handling` is (DAS, ARR, SDF). `settings` are whole numbers by name; core/settings.py lists them.
    """

    # The replay format whose rules it follows. A game from an older file keeps its own; see docs/formats.md.
    format = FORMAT

    def __init__(
        self,
        rules: str = "modern",
        mode: str = "endless",
        level: int | None = None,
        seed: int = 1,
        handling: tuple[int, ...] = DEFAULT_HANDLING,
        settings: dict[str, int] | None = None,
    ) -> None:
        if mode not in modes(rules) and mode not in _UNLISTED_MODES:
            if mode != "marathon":
                raise ValueError(f"{rules} has no mode {mode!r}; it has {', '.join(modes(rules))}")
            mode = "endless"  # these rules have no finish line, so their marathon is endless
        possible = levels(rules, mode)
        if level is not None and level not in possible:
            span = f"{possible[0]} to {possible[-1]}" if len(possible) > 1 else f"{possible[0]} only"
            raise ValueError(f"{rules} {mode} can't start at level {level}; it starts at level {span}")
        self.rules, self.mode = rules, mode
        self.level = possible[0] if level is None else level
        self.seed, self.handling = seed, handling
        self.settings = settings or {}
        if is_own(rules) and SEPARATE_BAG not in self.settings:
            self.settings = self.settings | {SEPARATE_BAG: 1}
        if settings:
            from core.settings import check

            check(mode, settings)


def offer(name: str, rules: RuleSet, its_modes: tuple[str, ...] = _ENDLESS, its_levels: range = range(1, 16)) -> None:
    """Add a user's rule set to the catalog, or replace one that was added before."""
    if name in rule_names():
        if name not in _OWN_RULES:
            raise ValueError(f"there are rules called {name!r} already")
        RULE_SETS.remove(_entry(name))
    _OWN_RULES[name] = rules
    RULE_SETS.append(RuleSetEntry(name, its_levels[0], its_levels[-1], its_modes))


def is_own(rules: str) -> bool:
    return rules in _OWN_RULES


def rule_names() -> list[str]:
    return [RuleSetEntry(*entry).name for entry in RULE_SETS]


def modes(rules: str) -> tuple[str, ...]:
    return tuple(_entry(rules).modes)


def games() -> list[tuple[str, str]]:
    return [(rules, mode) for rules in rule_names() for mode in modes(rules)]


def levels(rules: str, mode: str) -> range:
    entry = _entry(rules)
    return range(entry.lowest_level, (entry.lowest_level if _has(mode, _ONE_LEVEL) else entry.highest_level) + 1)


def title(rules: str, mode: str) -> str:
    """A game's name on screen."""
    return say(rules if modes(rules) == (mode,) or (mode == "endless" and is_own(rules)) else mode)


def ranking(mode: str) -> str:
    """The gauge that ranks a mode's results."""
    gauge, _ = _ranking_and_traits(mode)
    return gauge


def is_race(mode: str) -> bool:
    """Whether a result needs a win, and lower is better. In the other modes higher is better."""
    return _has(mode, _RACE)


def is_ranked(mode: str) -> bool:
    return not _has(mode, _UNRANKED)


def is_timed(mode: str) -> bool:
    return _has(mode, _TIMED)


def restarts_at_once(setup: Setup) -> bool:
    """Whether Restart acts without asking. Only a long game asks first."""
    return _has(setup.mode, _TIMED | _SHORT) or bool(setup.settings.get("lines") or setup.settings.get("seconds"))


def load_rules(name: str) -> RuleSet:
    rules: RuleSet = _OWN_RULES.get(name) or load("core.rules." + name, "RULES")
    return rules


def load_mode(name: str) -> type[Mode]:
    mode: type[Mode] = load("core.modes." + mode_file(name), "MODE")
    return mode


def mode_file(mode: str) -> str:
    return "versus" if mode.startswith("versus-") else mode


def _ranking_and_traits(mode: str) -> tuple[str, int]:
    return _MODES.get(mode_file(mode), (SCORE, 0))


def _has(mode: str, traits: int) -> bool:
    _, its_traits = _ranking_and_traits(mode)
    return bool(its_traits & traits)


def _entry(rules: str) -> RuleSetEntry:
    names = rule_names()
    if rules not in names:
        raise ValueError(f"there are no rules {rules!r}; there are {', '.join(names)}")
    return RuleSetEntry(*RULE_SETS[names.index(rules)])  # a user may have added a plain tuple
