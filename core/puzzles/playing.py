"""A puzzle as a position to play from, and its solution as a replay."""

from __future__ import annotations

from core import catalog
from core.controls import HARD, NAMES, SOFT
from core.position import Position
from core.recorder import RELEASE, WAIT
from core.replay.encoding import Replay
from core.shapes import KINDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.puzzles import Puzzle

_RULES = "modern"
_DOWN = "down"
_INSTANT_SOFT_DROP = (10, 2, 0)
_PRESS_TICKS, _WAIT_TICKS = 14, 16  # slow enough to follow; the wait outlasts a clear


def start_of(puzzle: Puzzle, handling: tuple[int, ...] = catalog.DEFAULT_HANDLING) -> Position:
    settings = {
        "goal": puzzle.goal,
        "count": puzzle.count,
        "pieces": len(puzzle.queue),
        "hold": int(puzzle.allows_hold),
    }
    shapes = catalog.load_rules(_RULES).first_shapes
    queue = [shapes[KINDS.index(kind)].index for kind in puzzle.queue]
    return Position.arranged(catalog.Setup(_RULES, "puzzle", None, 1, handling, settings), puzzle.rows, queue)


def solution_of(puzzle: Puzzle) -> Replay:
    start = start_of(puzzle, _INSTANT_SOFT_DROP)
    events, ticks = bytearray((WAIT << 4,)), _WAIT_TICKS
    for move in puzzle.solution:
        control = SOFT if move == _DOWN else NAMES.index(move)
        held_ticks = int(move == _DOWN)
        events.append(control << 4 | _PRESS_TICKS)
        if control <= SOFT:
            events.append(RELEASE + control << 4 | held_ticks)
        elif control == HARD:
            events.append(WAIT << 4)
        ticks += _PRESS_TICKS + held_ticks + _WAIT_TICKS * (control == HARD)
    return Replay(start.setup, ticks, start.snapshot, bytes(events))
