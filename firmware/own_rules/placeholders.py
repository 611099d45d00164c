"""Stands in for `pocketmino` and `typing`, whose names a rule set imports only for annotations and for its own tests.

A board never looks at an annotation.
"""

from __future__ import annotations

rules: object = None  # `pocketmino.rules`


def __getattr__(name: str) -> None:  # build: allow
    """Every other name is None. That suits TYPE_CHECKING too."""
