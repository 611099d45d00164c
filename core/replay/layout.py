"""The format of a snapshot, field by field. Never reorder these or change a limit: released files rely on both.

A snapshot has the game's fields of FORMAT_1 and then, unless it is from format 1, those of FORMAT_2. A mode that is
newer than format 1 has all its fields in FORMAT_1. Each class names its list of fields in its attribute `layout`.
"""

from __future__ import annotations

from collections import namedtuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Layouts = dict[str, tuple["Field", ...]]

# The kinds of field. ROWS, LIST and QUEUE are stored as a length and the items; the first two drop trailing zeros.
# A SHAPE is stored as its index. A PART is a nested object, stored as its own fields.
NUMBER, FLAG, SHAPE, LIST, ROWS, QUEUE, PART = range(7)
# A snapshot can come from a stranger's file, and a figure beyond its limits must not hang or crash the game.
Form = namedtuple("Form", ("kind", "lowest", "highest"))
Field = namedtuple("Field", ("name", "form"))
LARGEST = 1 << 50
_COUNT, _FLAG, _SHAPE, _COUNTS, _ROWS, _QUEUE, _PART = [Form(kind, 0, LARGEST) for kind in range(PART + 1)]


def _fields(form: Form, *names: str) -> tuple[Field, ...]:
    return tuple([Field(name, form) for name in names])


_CONTROLS = (
    _fields(Form(NUMBER, -1, 255), "held")
    + _fields(Form(NUMBER, 0, 1), "direction")
    + _fields(Form(LIST, -100, 100), "charges")
)
_SIDE = _fields(_COUNT, "incoming", "sent") + _fields(_PART, "holes")
_SPRINT = _fields(_COUNT, "faults", "presses")

FORMAT_1 = {
    "game": _fields(_PART, "well", "piece", "lock", "dice", "controls", "mode")
    + _fields(_QUEUE, "queue")
    + _fields(Form(NUMBER, -1, 255), "held")
    + _fields(_FLAG, "may_hold")
    + _fields(_COUNT, "memory")
    + _fields(_FLAG, "back_to_back")
    + _fields(_COUNT, "ticks", "score", "lines", "level", "pieces", "fours", "spins", "streak", "longest_combo")
    + _fields(_COUNT, "wait", "flash_left", "guard"),
    "well": _fields(_ROWS, "rows", "before_clear"),
    "piece": _fields(_FLAG, "in_play")
    + _fields(_SHAPE, "shape")
    + _fields(_COUNT, "x", "y", "ghost_y")
    + _fields(Form(NUMBER, -1, 99), "kick")
    + _fields(Form(NUMBER, -(1 << 29), 1 << 29), "fall_timer")
    + _fields(_COUNT, "lowest", "restarts", "rested"),
    "lock": _fields(_COUNT, "y", "cleared"),
    "dice": _fields(Form(NUMBER, 1, 32362), "a")
    + _fields(Form(NUMBER, 1, 31726), "b")
    + _fields(Form(NUMBER, 1, 31656), "c"),
    "controls": _CONTROLS,
    "modern": _CONTROLS
    + _fields(Form(NUMBER, 1, 2400), "haste")
    + _fields(Form(NUMBER, 0, 6), "kept_turn")
    + _fields(_FLAG, "kept_hold"),
    "classic": _CONTROLS
    + _fields(_COUNT, "shift_charge")
    + _fields(Form(NUMBER, -1, 255), "push_from")
    + _fields(_COUNT, "push_ticks"),
    "sprint": _SPRINT,
    "finesse": _SPRINT + _fields(_COUNT, "earned"),
    "dig": _fields(Form(NUMBER, 0, 10), "left"),
    "zen": _fields(_COUNT, "wipes"),
    "rising": _fields(_COUNT, "risen", "next_rise") + _fields(Form(NUMBER, 0, 63), "hole") + _fields(_PART, "holes"),
    "side": _SIDE,
    "versus": _SIDE + _fields(_PART, "rival", "bot"),
    "bot": _fields(_PART, "search")
    + _fields(Form(NUMBER, -1, LARGEST), "piece_number")
    + _fields(_FLAG, "thinking")
    + _fields(_COUNT, "pause", "presses")
    + _fields(_FLAG, "stuck"),
    "search": _fields(_PART, "probe")
    + _fields(_COUNT, "quarters")
    + _fields(Form(NUMBER, -1, 1), "dx")
    + _fields(Form(NUMBER, -(1 << 30), 1 << 30), "value")
    + _fields(_COUNT, "kept_open", "best_state", "best_x"),
}

_SPRINT_2 = _fields(_COUNTS, "splits") + _fields(Form(NUMBER, -9999, 9999), "run")

# After these come the well's colours, as bytes.
FORMAT_2 = {
    "game": _fields(_FLAG, "over", "won") + _fields(_COUNT, "presses", "attack") + _fields(_PART, "mode"),
    "sprint": _SPRINT_2,
    "finesse": _SPRINT_2,
    "versus": _fields(_PART, "rival"),
}
_OURS_ALONE = ("game", "well", "piece", "lock", "dice", "bot", "search")  # users can't subclass these


def fields_of(part: Any, layouts: Layouts) -> tuple[Field, ...]:
    fields = layouts.get(getattr(part, "layout", ""), ())
    if layouts is FORMAT_1 and getattr(part, "layout", "") not in _OURS_ALONE and part.SAVED:
        from core.replay.own_fields import own_fields

        fields += own_fields(part)
    return fields
