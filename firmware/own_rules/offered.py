"""`pocketmino.rules`, as a board has it. Our five rule sets are added when a file names them."""

from core.controls import Controls
from core.game import Game as CoreGame
from core.lock import FULL, MINI, NO_SPIN
from core.lock import Lock as CoreLock
from core.piece import INSTANT, MILLISECOND, NO_TURN, TICK
from core.rules import RuleSet
from core.shapes import Shape, build, turning

__all__ = [
    "FULL", "INSTANT", "MILLISECOND", "MINI", "NO_SPIN", "NO_TURN", "TICK", "Controls", "CoreGame", "CoreLock",
    "RuleSet", "Shape", "build", "turning",
]  # fmt: skip
