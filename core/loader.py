"""Loads code by name, for the tables that say where things are. A board holds only what has been asked for."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

room_makers: list[Callable[[], None]] = []  # called when there is no memory for a module, before a second try


def load(module: str, attribute: str) -> Any:
    try:
        return getattr(__import__(module, None, None, (attribute,)), attribute)
    except MemoryError:
        pass
    for make_room in room_makers:
        make_room()
    return getattr(__import__(module, None, None, (attribute,)), attribute)
