"""The format of a snapshot, field by field. Never reorder these or change a limit: released files rely on both.

A snapshot has the game's fields of FORMAT_1 and then, unless it is from format 1, those of FORMAT_2. A mode that is
newer than format 1 has all its fields in FORMAT_1. Each class names its list of fields in its attribute `layout`.
"""

from __future__ import annotations

from collections import namedtuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Fields = tuple["Form | str", ...]  # a form, the names of the attributes that have it, the next form, and so on
    Layouts = dict[str, Fields]

# The kinds of field. ROWS, LIST and QUEUE are stored as a length and the items; the first two drop trailing zeros.
# A SHAPE is stored as its index. A PART is a nested object, stored as its own fields.
NUMBER, FLAG, SHAPE, LIST, ROWS, QUEUE, PART = range(7)
# A snapshot can come from a stranger's file, and a figure beyond its limits must not hang or crash the game.
Form = namedtuple("Form", ("kind", "lowest", "highest"))
LARGEST = 1 << 50
_COUNT, _FLAG, _SHAPE, _COUNTS, _ROWS, _QUEUE, _PART = [Form(kind, 0, LARGEST) for kind in range(PART + 1)]


_CONTROLS = (Form(NUMBER, -1, 255), "held") + (Form(NUMBER, 0, 1), "direction") + (Form(LIST, -100, 100), "charges")
_SIDE = (_COUNT, "incoming", "sent") + (_PART, "holes")
_SPRINT = (_COUNT, "faults", "presses")

FORMAT_1 = {
    "game": (_PART, "well", "piece", "lock", "dice", "controls", "mode")
    + (_QUEUE, "queue")
    + (Form(NUMBER, -1, 255), "held")
    + (_FLAG, "may_hold")
    + (_COUNT, "memory")
    + (_FLAG, "back_to_back")
    + (_COUNT, "ticks", "score", "lines", "level", "pieces", "fours", "spins", "streak", "longest_combo")
    + (_COUNT, "wait", "flash_left", "guard"),
    "well": (_ROWS, "rows", "before_clear"),
    "piece": (_FLAG, "in_play")
    + (_SHAPE, "shape")
    + (_COUNT, "x", "y", "ghost_y")
    + (Form(NUMBER, -1, 99), "kick")
    + (Form(NUMBER, -(1 << 29), 1 << 29), "fall_timer")
    + (_COUNT, "lowest", "restarts", "rested"),
    "lock": (_COUNT, "y", "cleared"),
    "dice": (Form(NUMBER, 1, 32362), "a") + (Form(NUMBER, 1, 31726), "b") + (Form(NUMBER, 1, 31656), "c"),
    "controls": _CONTROLS,
    "modern": _CONTROLS + (Form(NUMBER, 1, 2400), "haste") + (Form(NUMBER, 0, 6), "kept_turn") + (_FLAG, "kept_hold"),
    "classic": _CONTROLS + (_COUNT, "shift_charge") + (Form(NUMBER, -1, 255), "push_from") + (_COUNT, "push_ticks"),
    "sprint": _SPRINT,
    "finesse": _SPRINT + (_COUNT, "earned"),
    "dig": (Form(NUMBER, 0, 10), "left"),
    "zen": (_COUNT, "wipes"),
    "rising": (_COUNT, "risen", "next_rise") + (Form(NUMBER, 0, 63), "hole") + (_PART, "holes"),
    "side": _SIDE,
    "incoming": (_COUNT, "incoming"),
    "versus": _SIDE + (_PART, "rival", "bot"),
    "bot": (_PART, "search")
    + (Form(NUMBER, -1, LARGEST), "piece_number")
    + (_FLAG, "thinking")
    + (_COUNT, "pause", "presses")
    + (_FLAG, "stuck"),
    "search": (_PART, "probe")
    + (_COUNT, "quarters")
    + (Form(NUMBER, -1, 1), "dx")
    + (Form(NUMBER, -(1 << 30), 1 << 30), "value")
    + (_COUNT, "kept_open", "best_state", "best_x"),
}

_SPRINT_2 = (_COUNTS, "splits") + (Form(NUMBER, -9999, 9999), "run")

# After these come the well's colours, as bytes.
FORMAT_2 = {
    "game": (_FLAG, "over", "won") + (_COUNT, "presses", "attack") + (_PART, "mode"),
    "sprint": _SPRINT_2,
    "finesse": _SPRINT_2,
    "versus": (_PART, "rival"),
}
_GAME_WITH_BAG = FORMAT_2["game"] + (Form(NUMBER, 0, 127), "separate_bag")  # for a game with that setting
_OURS_ALONE = ("game", "well", "piece", "lock", "dice", "bot", "search")  # users can't subclass these


def fields_of(part: Any, layouts: Layouts) -> Fields:
    fields = layouts.get(getattr(part, "layout", ""), ())
    if layouts is FORMAT_1 and getattr(part, "layout", "") not in _OURS_ALONE and part.SAVED:
        from core.replay.own_fields import own_fields

        fields += own_fields(part)
    elif fields is FORMAT_2["game"] and part.separate_bag >= 0:
        return _GAME_WITH_BAG
    return fields
