"""Loads code by name, for the tables that say where things are. A board holds only what has been asked for."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def load(module: str, attribute: str) -> Any:
    return getattr(__import__(module, None, None, (attribute,)), attribute)
