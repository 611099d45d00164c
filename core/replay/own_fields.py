"""The snapshot fields of a user's own mode or controls, which list their attributes in SAVED."""

from __future__ import annotations

from core.replay.layout import FLAG, LARGEST, LIST, NUMBER, PART, SHAPE, Form
from core.shapes import Shape

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from core.replay.layout import Fields


def own_fields(part: Any) -> Fields:
    return sum([(Form(_kind(getattr(part, name)), -LARGEST, LARGEST), name) for name in part.SAVED], ())


def _kind(value: object) -> int:
    for kind, python_type in ((FLAG, bool), (NUMBER, int), (LIST, list), (SHAPE, Shape)):
        if isinstance(value, python_type):
            return kind
    return PART
