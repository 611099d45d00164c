"""The keys to name on each kind of screen."""

from __future__ import annotations

from core.app.screen import Menu, Screen
from core.app.screens.demo import Demo
from core.app.screens.play import Play
from core.app.screens.rerun import Rerun
from sim.terminal.shows import ReplayShow, Show
from sim.views.bindings import Bindings

LABEL = 0x8890A0
ACCENT = 0x30B8D8
_ARROWS = {"left": "←", "right": "→", "up": "↑", "down": "↓", "escape": "Esc"}


def hints(screen: Screen, keys: Bindings) -> list[tuple[str, str]]:
    """Pairs of keys and what they do."""
    found = []
    for actions, meaning in _meanings(screen):
        # Of one action two keys are named; of a pair of actions, the first of each.
        names = [key for action in actions.split() for key in keys[action][: 1 if " " in actions else 2]]
        if names:
            found.append((" ".join(_ARROWS.get(name, name.capitalize()) for name in names), meaning))
    return found


def _meanings(screen: Screen) -> list[tuple[str, str]]:
    if isinstance(screen, Menu):
        if screen.letters:
            return [("up down", "or type a letter"), ("left right", "move"), ("choose", "done")]
        changes = [("left right", "change")] * any(item.change for item in screen.items)
        return [("up down", "move"), *changes, ("choose", "choose"), *[("back", "back")] * bool(screen.back)]
    if isinstance(screen, Show):
        seek = [("left right", "seek")] * isinstance(screen, ReplayShow)
        return [("drop pause", "pause"), *seek, ("up down", "speed"), ("view", "view"), ("quit", "quit")]
    if isinstance(screen, Rerun):
        return [("cw", "pause"), ("left right", "speed"), ("back", "back")]
    if isinstance(screen, Demo) or not isinstance(screen, Play):
        return []
    rules = screen.game.rules
    return [
        ("left", "left"), ("right", "right"), ("down", "down"), *[("drop", "drop")] * rules.hard_drop,
        ("up", "turn"), ("ccw cw", "turn"), *[("half_turn", "turn 180")] * rules.half_turns,
        *[("hold", "hold")] * rules.hold, ("pause back", "pause"), ("view", "view"),
    ]  # fmt: skip
