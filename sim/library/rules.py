"""`pocketmino.rules`: what one needs to write a rule set. Start from RuleSet, or from one of our five."""

from core.controls import Controls
from core.game import Game as CoreGame
from core.lock import FULL, MINI, NO_SPIN
from core.lock import Lock as CoreLock
from core.piece import INSTANT, MILLISECOND, NO_TURN, TICK
from core.rules import RuleSet
from core.rules.classic import _Classic as Classic
from core.rules.modern import _Modern as Modern
from core.rules.plain import _Plain as Plain
from core.rules.tall import _Tall as Tall
from core.rules.wide import _Wide as Wide
from core.shapes import Shape, build, turning

__all__ = [
    "FULL", "INSTANT", "MILLISECOND", "MINI", "NO_SPIN", "NO_TURN", "TICK", "Classic", "Controls", "CoreGame",
    "CoreLock", "Modern", "Plain", "RuleSet", "Shape", "Tall", "Wide", "build", "turning",
]  # fmt: skip
