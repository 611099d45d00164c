"""The falling piece: where it is, how it moves, and when it has to lock."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.rules import RuleSet
    from core.shapes import Shape
    from core.well import Well

# Gravity is timed in thirds of a microsecond, so that ticks and milliseconds are both whole numbers.
TICK = 50_000
MILLISECOND = 3_000
INSTANT = 0  # the period of instant gravity (20G)
NO_TURN = -1
FOR_EVER = (1 << 30) - 1  # a lock delay that never ends


class Piece:
    """The piece in play, with its ghost, its gravity timer and its lock delay."""

    layout = "piece"

    def __init__(self, rules: RuleSet, well: Well) -> None:
        self._rules = rules
        self._well = well
        self.in_play = False
        self.shape = rules.shapes[0]
        self.x = self.y = 0
        self.ghost_y = 0  # where it would land; it is on the ground when y is this
        self.kick = NO_TURN  # which kick the last movement took, if that was a turn
        self.period = TICK  # gravity, as the time that it takes to fall one row
        self.lock_delay = rules.lock_delay
        self.fall_timer = 0
        self.out_of_moves = False
        # The lock delay's state: the lowest y so far, the move resets used since then, and the ticks on the ground.
        self.lowest = self.restarts = self.rested = 0

    def enter(self, shape: Shape, x: int, y: int) -> None:
        self.in_play = True
        self.out_of_moves = False
        self.shape, self.x = shape, x
        self.ghost_y = self._well.landing(shape, x, y)
        self.y = self.lowest = self.ghost_y if self.period == INSTANT else y
        self.kick = NO_TURN
        self.fall_timer = self.restarts = self.rested = 0

    def shift(self, dx: int) -> bool:
        if not self._well.fits(self.shape, self.x + dx, self.y):
            return False
        self._move(self.shape, self.x + dx, self.y, NO_TURN)
        return True

    def turn(self, quarters: int) -> bool:
        """Rotate clockwise by 1, 2 or 3 quarters, taking the first wall kick that fits."""
        old = self.shape
        new = old.family[(old.state + quarters) % len(old.family)]
        x = self.x - old.left + new.left
        y = self.y + old.depth - new.depth
        kick = 0
        for dx, dy in self._rules.kicks(old, quarters):
            if self._well.fits(new, x + dx, y + dy):
                self._move(new, x + dx, y + dy, 0 if quarters == 2 else kick)
                return True
            kick += 1
        return False

    def descend(self, rows: int) -> int:
        """Go down by up to that many rows, and return how many it was."""
        if rows > self.y - self.ghost_y:
            rows = self.y - self.ghost_y
        if rows:
            self.y -= rows
            self.kick = NO_TURN
            if self.y < self.lowest:
                self.lowest = self.y
                self.restarts = self.rested = 0
        return rows

    def ride(self, rows: int) -> bool:
        """Lift the piece out of a stack that has risen by that many rows. Returns False if there is no room."""
        y = self.y
        while not self._well.fits(self.shape, self.x, y):
            y += 1
            if y > self.y + rows:
                return False
        self.lowest += rows
        self.ghost_y = self._well.landing(self.shape, self.x, y)
        self.y = self.ghost_y if self.period == INSTANT else y
        return True

    def rows_due(self, haste: int) -> int:
        """Apply a tick of gravity, and return the rows to fall. Each is due on the nearest tick."""
        step = TICK * haste
        self.fall_timer += step
        ahead = self.fall_timer + (step >> 1)
        if ahead < self.period:
            return 0
        rows = ahead // self.period
        self.fall_timer -= rows * self.period
        return rows

    def rest(self) -> bool:
        """Count a tick on the ground. Returns True when the lock delay is over."""
        self.fall_timer = 0
        self.rested += 1
        return self.rested >= self.lock_delay

    def _move(self, shape: Shape, x: int, y: int, kick: int) -> None:
        from_ground = self.y == self.ghost_y
        self.ghost_y = ghost_y = self._well.landing(shape, x, y)
        if self.period == INSTANT and y != ghost_y:
            y, kick = ghost_y, NO_TURN
        self.shape = shape
        self.x = x
        self.y = y
        self.kick = kick
        if y < self.lowest:
            self.lowest = y
            self.restarts = self.rested = 0
        if self.restarts == self._rules.lock_restarts:
            self.out_of_moves = y == ghost_y and 0 < self.lock_delay < FOR_EVER
        elif from_ground:
            self.restarts += 1
            self.rested = 0
