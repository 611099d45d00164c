"""A puzzle's solution as a replay."""

from __future__ import annotations

from core.controls import HARD, NAMES, SOFT
from core.puzzles.playing import game_of
from core.recorder import RELEASE, WAIT
from core.replay.encoding import Replay
from core.replay.snapshot import capture

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.puzzles import Puzzle

_DOWN = "down"
_INSTANT_SOFT_DROP = (10, 2, 0)
_PRESS_TICKS, _WAIT_TICKS = 14, 16  # slow enough to follow; the wait outlasts a clear


def solution_of(puzzle: Puzzle) -> Replay:
    game = game_of(puzzle, _INSTANT_SOFT_DROP)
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
    return Replay(game.setup, ticks, capture(game), bytes(events))
