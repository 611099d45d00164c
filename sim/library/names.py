"""The names of rule sets, modes and controls, for a type checker. A test compares them with the catalog."""

from typing import Literal

RulesName = Literal["modern", "classic", "wide", "tall", "plain"]
ModeName = Literal[
    "marathon", "endless", "sprint", "ultra", "dig", "zen", "finesse", "versus-easy", "versus", "versus-hard",
    "master", "survival", "combo", "practice", "custom", "puzzle", "match",
]  # fmt: skip
ControlName = Literal["left", "right", "soft", "hard", "cw", "ccw", "180", "hold", "undo"]
