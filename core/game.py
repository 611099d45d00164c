"""One game. `press`, `release` and `tick` are its only inputs, and it allocates nothing."""

from __future__ import annotations

from core import catalog
from core.dice import Dice
from core.lock import Lock
from core.piece import TICK, Piece
from core.well import Well

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from core.shapes import Shape

# Bits of `Game.events`, from the least to the most worth a sound.
SHIFTED, TURNED, HELD, LOCKED, DROPPED, REFUSED, CLEARED, EXCELLED, LEVELLED, LOST, WON = (1 << n for n in range(11))
NO_FLASH, FLASH_LIT, FLASH_DARK = 0, 1, 2
NOTHING_HELD = -1
_GUARD_TICKS = 6


class Game:
    SAVED = (
        "well", "piece", "lock", "dice", "controls", "mode", "queue", "held", "may_hold", "memory", "back_to_back",
        "ticks", "score", "lines", "level", "pieces", "fours", "spins", "streak", "longest_combo", "_wait", "_flash",
        "_guard",
    )  # fmt: skip

    def __init__(self, setup: catalog.Setup, make_well: Callable[[Game], Well] | None = None) -> None:
        self.setup = setup
        self.rules = rules = catalog.load_rules(setup.rules)
        self.well = make_well(self) if make_well else Well(rules.width, rules.height + rules.headroom)
        self.piece = Piece(rules, self.well)
        self.lock = Lock(rules.shapes[0])
        self.dice = Dice(setup.seed)
        self.controls = rules.controls(self)
        self.queue: list[int] = []  # indexes into `rules.shapes`, as is `held`
        self.held = NOTHING_HELD
        self.may_hold = rules.hold
        self.memory = 0  # the rule set's own
        self.back_to_back = self.over = self.won = False
        self.events = 0  # whoever makes the sounds clears this
        self.version = 0  # rises when anything but the piece's place and the time changes, for views
        self.ticks = self.score = self.lines = self.pieces = 0
        self.fours = self.spins = self.streak = self.longest_combo = 0
        self._wait = self._flash = self._guard = 0  # ticks left of each
        self.set_level(setup.level)
        self.mode = catalog.load_mode(setup.mode)(self)

    def begin(self) -> None:
        """Bring in the first piece. Before this, the well and the queue may be prepared."""
        self.mode.begin()
        self._next_piece()
        if self.rules.first_fall_ticks:
            self.piece.fall_timer = self.piece.period - self.rules.first_fall_ticks * TICK

    def press(self, control: int) -> None:
        if not self.over:
            self.mode.pressed(control)
            self.controls.press(control)

    def release(self, control: int) -> None:
        self.controls.release(control)

    def tick(self) -> None:
        """In order: keys charge, the lock delay runs, keys repeat, the piece falls, the mode looks on."""
        if self.over:
            return
        self.ticks += 1
        if self._guard:
            self._guard -= 1
        piece, controls = self.piece, self.controls
        if controls.held:
            controls.charge()
        if not piece.in_play:
            self._count_down()
        elif piece.y == piece.ghost_y and self.rules.lock_delay and piece.rest():
            self._lock(True)
        else:
            pieces = self.pieces
            if controls.held:
                controls.repeat()
            if pieces == self.pieces and (piece.y != piece.ghost_y or not self.rules.lock_delay):
                rows = piece.rows_due(controls.haste)
                if rows:
                    self._fall(rows)
        self.mode.tick()

    def flash(self) -> int:
        """How cleared rows look now. While they flash, show `well.before_clear`."""
        if not self._flash:
            return NO_FLASH
        ticks = self.rules.clear_ticks
        return FLASH_DARK if (ticks - self._flash) * 2 * self.rules.blinks // ticks & 1 else FLASH_LIT

    # The moves, which the controls make.

    def shift(self, dx: int) -> bool:
        piece = self.piece
        if not piece.in_play or not piece.shift(dx):
            return False
        self.events |= SHIFTED
        if piece.out_of_moves:
            self._lock(True)
        return True

    def turn(self, quarters: int) -> None:
        if self.piece.turn(quarters):
            self.events |= TURNED
            if self.piece.out_of_moves:
                self._lock(True)

    def step_down(self, repeated: bool) -> None:
        """One row down, or lock if that is blocked."""
        if self.piece.in_play:
            if self.rules.down_restarts_fall:
                self.piece.fall_timer = -TICK if repeated else 0  # a repeat's tick is still to be added
            if not self.piece.descend(1):
                self._lock(repeated)

    def hard_drop(self) -> None:
        if self.rules.hard_drop and not self._guard:
            self.score += self.piece.descend(self.well.ceiling) * self.rules.hard_drop_points
            self.events |= DROPPED
            self._lock(False)

    def hold(self) -> None:
        if self.may_hold:
            self.may_hold = False
            self.version += 1
            self.events |= HELD
            returning = self.held
            self.held = self.piece.shape.family[0].index
            self._enter(self._take() if returning == NOTHING_HELD else self.rules.shapes[returning])

    # For modes.

    def set_level(self, level: int) -> None:
        self.level = level
        self.piece.period = self.rules.period(level)

    def end(self, won: bool) -> None:
        if not self.over:
            self.over, self.won = True, won
            self.piece.in_play = False
            self._flash = 0
            self.version += 1
            self.events |= WON if won else LOST

    def _fall(self, rows: int) -> None:
        rows = self.piece.descend(rows)
        if not rows:
            self._lock(True)
        elif self.controls.haste > 1:
            self.score += rows

    def _lock(self, by_itself: bool) -> None:
        piece, rules = self.piece, self.rules
        lock = self.lock
        self.version += 1
        # A hard drop on its way was meant for this piece, and mustn't throw the next.
        self._guard = _GUARD_TICKS if by_itself else 0
        if not self.mode.accepts():
            self.events |= REFUSED
            self._enter(piece.shape.family[0])
            return
        lock.start(piece.shape, piece.x, piece.y)
        fatal = rules.locks_out(self)
        self.controls.piece_locked()
        full = self.well.place(piece.shape, piece.x, piece.y)
        piece.in_play = False
        self.pieces += 1
        self.events |= LOCKED
        if fatal:
            self.mode.topped_out()
        else:
            lock.spin = rules.spin(self)
            self._score(full)
            self.mode.locked()
        if not self.over:
            self.may_hold = rules.hold
            self._flash = rules.clear_ticks if lock.lines else 0
            self._wait = self._flash + rules.entry_ticks(lock)
            if not self._wait:
                self._next_piece()

    def _score(self, full_rows: int) -> None:
        lock = self.lock
        if full_rows:
            lock.cleared = full_rows
            lock.lines = self.well.remove_rows(lock.y, full_rows)
            lock.perfect = not self.well.top
            lock.combo = self.streak
            self.streak += 1
            self.lines += lock.lines
            self.fours += lock.lines == 4
            self.longest_combo = max(self.longest_combo, lock.combo)
            self.events |= EXCELLED if lock.lines == 4 or lock.spin or lock.perfect else CLEARED
        else:
            self.streak = 0
        if lock.spin:
            self.spins += 1
        lock.points = self.rules.score(self, lock)
        self.score += lock.points
        level = self.rules.level(self)
        if level != self.level and self.mode.levels_rise:
            self.set_level(level)
            self.events |= LEVELLED

    def _count_down(self) -> None:
        self.version += 1
        if self._flash:
            self._flash -= 1
        self._wait -= 1
        if self._wait <= 0:
            self._next_piece()

    def _next_piece(self) -> None:
        self._enter(self._take())
        if not self.over:
            self.controls.piece_entered()

    def _take(self) -> Shape:
        while len(self.queue) <= self.rules.previews:
            self.queue.append(self.rules.deal(self).index)
        return self.rules.shapes[self.queue.pop(0)]

    def _enter(self, shape: Shape) -> None:
        rules = self.rules
        x, y = rules.spawn_x(shape), rules.spawn_y(self, shape)
        if rules.spawn_may_overlap or self.well.fits(shape, x, y):
            self.piece.enter(shape, x, y)
        else:
            self.mode.topped_out()
            if not self.over:
                self._enter(shape)
