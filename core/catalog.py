"""Which games there are. Their code is imported only when one is played."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from core.modes import Mode
    from core.rules import RuleSet

_ENDLESS = ("endless",)
_ALL_MODES = (
    "marathon", "endless", "sprint", "ultra", "dig", "zen", "finesse", "versus-easy", "versus", "versus-hard",
)  # fmt: skip

# Each rule set: its file in core/rules, its lowest and highest start level, and its modes.
RULE_SETS: list[tuple[str, int, int, tuple[str, ...]]] = [
    ("modern", 1, 15, _ALL_MODES),
    ("classic", 0, 19, _ENDLESS),
    ("wide", 1, 1, _ENDLESS),
    ("tall", 0, 0, _ENDLESS),
    ("plain", 1, 1, _ENDLESS),
]
# The gauge that ranks a mode's results, where it isn't SCORE. These need a win, and less is better.
_RANKINGS = {"sprint": "TIME", "dig": "TIME", "versus": "TIME", "finesse": "FAULTS"}
_FIRST_LEVEL_ONLY = ("zen",)

# Auto-repeat's delay and rate in ticks, and soft drop's speed-up. A rate or speed-up of 0 is instant.
DEFAULT_HANDLING = (10, 2, 20)


class Setup:
    """All that a game depends on besides the presses. Raises ValueError if there is no such game."""

    def __init__(
        self,
        rules: str = "modern",
        mode: str = "endless",
        level: int | None = None,
        seed: int = 1,
        handling: tuple[int, ...] = DEFAULT_HANDLING,
    ) -> None:
        if mode not in modes(rules):
            if mode != "marathon":
                raise ValueError(f"{rules} has no mode {mode!r}; it has {', '.join(modes(rules))}")
            mode = "endless"  # what a marathon is, where it has no finish line
        possible = levels(rules, mode)
        if level is not None and level not in possible:
            span = f"{possible[0]} to {possible[-1]}" if len(possible) > 1 else f"{possible[0]} only"
            raise ValueError(f"{rules} {mode} can't start at level {level}; it starts at level {span}")
        self.rules, self.mode = rules, mode
        self.level = possible[0] if level is None else level
        self.seed, self.handling = seed, handling


def rule_names() -> list[str]:
    return [entry[0] for entry in RULE_SETS]


def modes(rules: str) -> tuple[str, ...]:
    return _entry(rules)[3]


def games() -> list[tuple[str, str]]:
    return [(rules, mode) for rules in rule_names() for mode in modes(rules)]


def levels(rules: str, mode: str) -> range:
    _, lowest, highest, _ = _entry(rules)
    return range(lowest, (lowest if mode in _FIRST_LEVEL_ONLY else highest) + 1)


def title(rules: str, mode: str) -> str:
    """A game's name on screen."""
    return (mode if len(modes(rules)) > 1 else rules).replace("-", " ").upper()


def ranking(mode: str) -> str:
    return _RANKINGS.get(_file(mode), "SCORE")


def load_rules(name: str) -> RuleSet:
    rules: RuleSet = _load("core.rules." + name, "RULES")
    return rules


def load_mode(name: str) -> type[Mode]:
    mode: type[Mode] = _load("core.modes." + _file(name), "MODE")
    return mode


def _load(module: str, attribute: str) -> Any:
    return getattr(__import__(module, None, None, (attribute,)), attribute)


def _file(mode: str) -> str:
    return mode.split("-")[0]


def _entry(rules: str) -> tuple[str, int, int, tuple[str, ...]]:
    for entry in RULE_SETS:
        if entry[0] == rules:
            return entry
    raise ValueError(f"there are no rules {rules!r}; there are {', '.join(rule_names())}")
