"""Copies a core game exactly, including what a snapshot leaves out, such as the steps of undo."""

from __future__ import annotations

from copy import deepcopy
from types import NoneType
from typing import Any

from core.catalog import Setup
from core.controls import Controls
from core.game import Game
from core.modes import Mode
from core.replay.playback import Playback
from core.routes import Routes
from core.rules import RuleSet
from core.shapes import Shape
from core.well import Well

CORE_PACKAGE = Game.__module__.removesuffix("game")  # "core.", or "pocketmino.core." once installed
# The types whose values never change, so that both games can have the same. Rule sets join as they are met.
_SHARED: set[type] = {int, bool, str, bytes, NoneType, Shape, Setup, Routes}


def copy_game(game: Game) -> Game:
    """Copy a game many times as quickly as `deepcopy`, which is used only for objects of a user's own types."""
    copied: Game = _copy_object(game, {})
    return copied


def copy_playback(playback: Playback) -> Playback:
    """Its replay's events must be bytes, and not a view of a recorder's buffer."""
    copied: Playback = _copy_object(playback, {})
    return copied


def copy_without_undo(game: Game) -> Game:
    """Copy a game without its undo history, so that a search's cost doesn't grow with the game's length."""
    if not game.mode.can_undo():
        return copy_game(game)
    copied: Game = _copy_object(game, {id(game.mode): None})
    copied.mode = type(game.mode)(copied)  # practice has no other state, so a new mode will do
    return copied


def _copy_object(original: Any, copies: dict[int, Any]) -> Any:
    copies[id(original)] = copied = object.__new__(type(original))
    copied.__dict__ = attributes = original.__dict__.copy()
    for name, value in attributes.items():
        if type(value) not in _SHARED:
            attributes[name] = _copy(value, copies)
    return copied


def _copy(value: Any, copies: dict[int, Any]) -> Any:
    if id(value) in copies:
        return copies[id(value)]
    kind = type(value)
    if kind is list:
        is_flat = not value or type(value[0]) in (int, bytes)
        copies[id(value)] = copied = value[:] if is_flat else [_copy(item, copies) for item in value]
        return copied
    if kind is tuple:
        return tuple([_copy(item, copies) for item in value])
    if kind is bytearray:
        return value[:]
    if kind in _SHARED or isinstance(value, RuleSet):
        _SHARED.add(kind)
        return value
    is_ours = kind.__module__.startswith(CORE_PACKAGE) or isinstance(value, (Controls, Mode, Well))
    return _copy_object(value, copies) if is_ours and hasattr(value, "__dict__") else deepcopy(value, copies)
