"""The stored form of a position, field by field. Never reorder these or change a limit: released files rely on both.

A snapshot is the game's fields of FORMAT_1 and then, unless it is from format 1, those of FORMAT_2.
A mode that is newer than format 1 has all its fields in the first.
Each class says in `layout` which of these lists is its own.
"""

from __future__ import annotations

from collections import namedtuple

from core.loader import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Layouts = dict[str, tuple["Field", ...]]

# What a field holds. ROWS and a LIST are stored as a length and the items, less trailing zeros; a QUEUE whole.
# A SHAPE is its index, and a PART its own fields.
NUMBER, FLAG, SHAPE, LIST, ROWS, QUEUE, PART = range(7)
# A snapshot can come from a stranger's file, and a figure beyond its limits must not hang or crash the game.
Limits = namedtuple("Limits", ("lowest", "highest"))
Field = namedtuple("Field", ("name", "kind", "limits"))
ANY = Limits(0, 1 << 50)


def _fields(kind: int, limits: Limits, *names: str) -> tuple[Field, ...]:
    return tuple([Field(name, kind, limits) for name in names])


_CONTROLS = (
    _fields(NUMBER, Limits(-1, 255), "held")
    + _fields(NUMBER, Limits(0, 1), "direction")
    + _fields(LIST, Limits(-100, 100), "charges")
)
_SIDE = _fields(NUMBER, ANY, "incoming", "sent") + _fields(PART, ANY, "holes")
_SPRINT = _fields(NUMBER, ANY, "faults", "presses")

FORMAT_1 = {
    "game": _fields(PART, ANY, "well", "piece", "lock", "dice", "controls", "mode")
    + _fields(QUEUE, ANY, "queue")
    + _fields(NUMBER, Limits(-1, 255), "held")
    + _fields(FLAG, ANY, "may_hold")
    + _fields(NUMBER, ANY, "memory")
    + _fields(FLAG, ANY, "back_to_back")
    + _fields(NUMBER, ANY, "ticks", "score", "lines", "level", "pieces", "fours", "spins", "streak", "longest_combo")
    + _fields(NUMBER, ANY, "wait", "flash_left", "guard"),
    "well": _fields(ROWS, ANY, "rows", "before_clear"),
    "piece": _fields(FLAG, ANY, "in_play")
    + _fields(SHAPE, ANY, "shape")
    + _fields(NUMBER, ANY, "x", "y", "ghost_y")
    + _fields(NUMBER, Limits(-1, 99), "kick")
    + _fields(NUMBER, Limits(-(1 << 29), 1 << 29), "fall_timer")
    + _fields(NUMBER, ANY, "lowest", "restarts", "rested"),
    "lock": _fields(NUMBER, ANY, "y", "cleared"),
    "dice": _fields(NUMBER, Limits(1, 32362), "a")
    + _fields(NUMBER, Limits(1, 31726), "b")
    + _fields(NUMBER, Limits(1, 31656), "c"),
    "controls": _CONTROLS,
    "modern": _CONTROLS
    + _fields(NUMBER, Limits(1, 2400), "haste")
    + _fields(NUMBER, Limits(0, 6), "kept_turn")
    + _fields(FLAG, ANY, "kept_hold"),
    "classic": _CONTROLS
    + _fields(NUMBER, ANY, "shift_charge")
    + _fields(NUMBER, Limits(-1, 255), "push_from")
    + _fields(NUMBER, ANY, "push_ticks"),
    "sprint": _SPRINT,
    "finesse": _SPRINT + _fields(NUMBER, ANY, "earned"),
    "dig": _fields(NUMBER, Limits(0, 10), "left"),
    "zen": _fields(NUMBER, ANY, "wipes"),
    "rising": _fields(NUMBER, ANY, "risen", "next_rise")
    + _fields(NUMBER, Limits(0, 63), "hole")
    + _fields(PART, ANY, "holes"),
    "side": _SIDE,
    "versus": _SIDE + _fields(PART, ANY, "rival", "bot"),
    "bot": _fields(PART, ANY, "search")
    + _fields(NUMBER, Limits(-1, ANY.highest), "piece_number")
    + _fields(FLAG, ANY, "thinking")
    + _fields(NUMBER, ANY, "pause", "presses")
    + _fields(FLAG, ANY, "stuck"),
    "search": _fields(PART, ANY, "probe")
    + _fields(NUMBER, ANY, "quarters")
    + _fields(NUMBER, Limits(-1, 1), "dx")
    + _fields(NUMBER, Limits(-(1 << 30), 1 << 30), "value")
    + _fields(NUMBER, ANY, "kept_open", "best_state", "best_x"),
}

_SPRINT_2 = _fields(LIST, ANY, "splits") + _fields(NUMBER, Limits(-9999, 9999), "run")

# After these come the well's colours, as bytes.
FORMAT_2 = {
    "game": _fields(FLAG, ANY, "over", "won") + _fields(NUMBER, ANY, "presses", "attack") + _fields(PART, ANY, "mode"),
    "sprint": _SPRINT_2,
    "finesse": _SPRINT_2,
    "versus": _fields(PART, ANY, "rival"),
}
_OURS_ALONE = ("game", "well", "piece", "lock", "dice", "bot", "search")  # modes and controls may be anyone's


def fields_of(part: Any, layouts: Layouts) -> tuple[Field, ...]:
    fields = layouts.get(getattr(part, "layout", ""), ())
    if layouts is FORMAT_1 and getattr(part, "layout", "") not in _OURS_ALONE and part.SAVED:
        fields += load("core.replay.own_fields", "own_fields")(part)
    return fields
