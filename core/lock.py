"""What happened when a piece locked. Score, sound, statistics and views all read this."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.shapes import Shape

NO_SPIN, MINI, FULL = 0, 1, 2


class Lock:
    """The record of the last lock. A game reuses one object for every lock, so copy what you want to keep.

    `shape` locked at `x` and `y`, and cleared `lines` with a `spin`. `combo` counts the clears in a row before it, and
    `perfect` says that the well is empty. A rule set's `score` gives `points`, and may set `garbage` and
    `back_to_back`.
    """

    layout = "lock"

    def __init__(self, shape: Shape) -> None:
        self.start(shape, 0, 0)

    def start(self, shape: Shape, x: int, y: int) -> None:
        self.shape = shape
        self.x = x
        self.y = y  # before any rows are cleared
        self.cleared = 0  # bit i is set if row y + i was cleared
        self.lines = self.combo = self.points = self.garbage = 0
        self.spin = NO_SPIN
        self.back_to_back = self.perfect = False

    def has_cleared(self, y: int) -> bool:
        return self.y <= y <= self.y + 3 and self.cleared >> y - self.y & 1 == 1
