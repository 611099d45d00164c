"""Imports code that a table names by a string, such as a mode in the catalog.

The build also turns each import inside a function into a call of `load`, so that it too gets a second try.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

room_makers: list[Callable[[], None]] = []  # called when there is no memory for a module, before a second try
collectors: list[Callable[[], None]] = []  # a board that is low on memory puts its garbage collector here


def collect_garbage() -> None:
    """Call this before making things that last. Strewn among garbage, they would break up the free memory."""
    for collect in collectors:
        collect()


def load(module: str, attribute: str) -> Any:
    """Does what `from module import attribute` does. If memory runs out, it frees some and tries once more."""
    try:
        found = __import__(module, None, None, (attribute,))
    except MemoryError:
        found = None  # the second try comes after this block, when the traceback no longer holds any memory
    if not found:
        for make_room in room_makers:
            make_room()
        found = __import__(module, None, None, (attribute,))
    collect_garbage()
    if not hasattr(found, attribute):
        raise ImportError("can't import name " + attribute)
    return getattr(found, attribute)
