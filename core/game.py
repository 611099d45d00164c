"""The engine: one game. Its only inputs are `press`, `release`, `signal` and `tick`, and play allocates nothing.

Controls, modes and rule sets change the game only through the methods below.
"""

from __future__ import annotations

from core import catalog
from core.controls import CHARGE
from core.dice import Dice
from core.lock import Lock
from core.modes import Mode
from core.piece import FOR_EVER, TICK, Piece
from core.well import Well

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from core.shapes import Shape

# Bits of `Game.events`. When several happen at once, the highest bit's sound is played.
SHIFTED, TURNED, HELD, LOCKED, DROPPED, REFUSED, CLEARED, EXCELLED, LEVELLED, LOST, WON = (1 << n for n in range(11))
NO_FLASH, FLASH_LIT, FLASH_DARK = 0, 1, 2
NOTHING_HELD = IN_MEMORY = -1
_GUARD_TICKS = 6


class Game:
    """The state of one game, and the steps that advance it.

    A rule set reads `setup`, `well`, `piece`, `dice`, `memory`, `back_to_back` and the counts: `score`, `lines`,
    `level`, `pieces` and `ticks`. A subclass of `Controls` calls the moves, from `shift` to `hold`.
    """

    layout = "game"

    def __init__(
        self,
        setup: catalog.Setup,
        make_well: Callable[[Game], Well] | None = None,
        make_mode: Callable[[Game], Mode] | None = None,
    ) -> None:
        """`make_mode` replaces the setup's mode, as for the other side of a battle."""
        self.setup, self.make_well = setup, make_well
        rules = catalog.load_rules(setup.rules)
        mode = make_mode or catalog.load_mode(setup.mode)
        width = setup.settings.get("width", getattr(mode, "width", 0))
        self.rules = rules = rules.narrowed(width) if width else rules
        self.clear_ticks = 0 if setup.settings.get("instant_clears") else rules.clear_ticks
        self.well = make_well(self) if make_well else Well(rules.width, rules.height + rules.headroom)
        self.piece = Piece(rules, self.well)
        self.lock = Lock(rules.shapes[0])
        self.dice = Dice(setup.seed)
        self.controls = rules.controls(self)
        self.queue: list[int] = []  # indexes into `rules.shapes`, as is `held`
        self.held = NOTHING_HELD
        self.may_hold = rules.hold
        self.memory = 0  # a number for the rule set's own use
        self.separate_bag = 0 if setup.settings.get(catalog.SEPARATE_BAG) else IN_MEMORY
        self.back_to_back = self.over = self.won = False
        self.events = 0  # what has happened since the last `take_events`
        self.version = 0  # tells views to redraw: it rises when anything changes but the piece's place and the time
        self.ticks = self.score = self.lines = self.pieces = self.presses = self.attack = 0
        self.fours = self.spins = self.streak = self.longest_combo = 0
        # The ticks left until the next piece (line clear delay and ARE), of the flash, and of ignoring hard drops.
        self.wait = self.flash_left = self.guard = 0
        self.mode = Mode(self)  # a placeholder, because the real mode may ask for the level while it is made
        self.set_level(setup.level)
        self.mode = mode(self)
        self.set_level(self.level)

    def arrange(self, rows: Sequence[int], queue: Sequence[int], held: int) -> None:
        """Stack these rows on the well's, add to the queue and set the hold. Call it before `begin`."""
        well = self.well
        if well.top + len(rows) > well.ceiling:
            raise ValueError(f"{len(rows)} rows are more than the well holds, {well.ceiling - well.top}")
        well.rows[well.top : well.top + len(rows)] = list(rows)
        well.survey()
        self.queue.extend(queue)
        self.held = held

    def begin(self) -> None:
        """Spawn the first piece. The well and the queue may be prepared before this."""
        if self.piece.in_play or self.pieces or self.over:
            return
        self.mode.begin()
        self.next_piece()
        if self.rules.first_fall_ticks:
            self.piece.fall_timer = self.piece.period - self.rules.first_fall_ticks * TICK

    def press(self, control: int) -> None:
        if not self.over:
            self.presses += 1
            self.mode.pressed(control)
            self.controls.press(control)

    def release(self, control: int) -> None:
        self.controls.release(control)

    def signal(self, signal: int) -> None:
        """Take an input that isn't a button; `core.controls` lists them. Undo works even after the end."""
        if signal == CHARGE:
            self.controls.charge_fully()
        else:
            self.mode.signalled(signal)

    def tick(self) -> None:
        """Advance 1/60 s. In order: DAS charges, the lock delay runs, keys repeat, the piece falls, the mode ticks."""
        if self.over:
            return
        self.ticks += 1
        if self.guard:
            self.guard -= 1
        piece, controls = self.piece, self.controls
        if controls.held:
            controls.charge()
        if not piece.in_play:
            self._count_down()
        elif piece.y == piece.ghost_y and piece.lock_delay and piece.rest():
            self._lock(True)
        else:
            pieces = self.pieces
            if controls.held:
                controls.repeat()
            falls = self.mode.has_gravity or controls.haste > 1
            if falls and pieces == self.pieces and (piece.y != piece.ghost_y or not piece.lock_delay):
                rows = piece.rows_due(controls.haste)
                if rows:
                    self._fall(rows)
        self.mode.tick()

    def flash(self) -> int:
        """How cleared rows look now. While they flash, show `well.before_clear`."""
        if not self.flash_left:
            return NO_FLASH
        ticks = self.clear_ticks
        return FLASH_DARK if (ticks - self.flash_left) * 2 * self.rules.blinks // ticks & 1 else FLASH_LIT

    def take_events(self) -> int:
        """Return the events since the last call, for the sounds."""
        events, self.events = self.events, 0
        return events

    # The moves, which the controls make.

    def shift(self, dx: int) -> bool:
        """Move the piece sideways, and return whether it could."""
        piece = self.piece
        if not piece.in_play or not piece.shift(dx):
            return False
        self.events |= SHIFTED
        if piece.out_of_moves:
            self._lock(True)
        return True

    def turn(self, quarters: int) -> None:
        """Turn the piece clockwise, if some wall kick fits."""
        if self.piece.in_play and self.piece.turn(quarters):
            self.events |= TURNED
            if self.piece.out_of_moves:
                self._lock(True)

    def step_down(self, repeated: bool) -> None:
        """Move one row down, or lock if that is blocked."""
        if self.piece.in_play:
            if self.rules.down_restarts_fall:
                self.piece.fall_timer = -TICK if repeated else 0  # a repeat's tick is still to be added
            if not self.piece.descend(1):
                self._lock(repeated)

    def soft_drop(self) -> None:
        """Move one row down, for a point. It never locks."""
        if self.piece.in_play:
            self.score += self.piece.descend(1)

    def start_falling(self) -> None:
        """End the extra wait that some rules give the first piece."""
        self.piece.fall_timer = max(self.piece.fall_timer, 0)

    def hard_drop(self) -> None:
        """Drop the piece and lock it."""
        if self.piece.in_play and self.rules.hard_drop and not self.guard:
            self.score += self.piece.descend(self.well.ceiling) * self.rules.hard_drop_points
            self.events |= DROPPED
            self._lock(False)

    def hold(self) -> None:
        """Swap the piece with the held one, if that is allowed now."""
        if self.piece.in_play and self.may_hold and self.mode.allows_hold():
            self.may_hold = False
            self.version += 1
            self.events |= HELD
            returning = self.held
            self.held = self.piece.shape.family[0].index
            self.spawn(self._take() if returning == NOTHING_HELD else self.rules.shapes[returning])

    # For rule sets and modes.

    def remember(self, memory: int) -> None:
        """Set `memory`, which is saved and copied with the game."""
        self.memory = memory

    def bag(self) -> int:
        """The state of the 7-bag. It is in `memory`, unless a user's rules may want that for themselves."""
        return self.memory if self.separate_bag == IN_MEMORY else self.separate_bag

    def set_bag(self, bag: int) -> None:
        if self.separate_bag == IN_MEMORY:
            self.memory = bag
        else:
            self.separate_bag = bag

    def chain(self, difficult: bool) -> bool:
        """Record whether a clear was difficult (a four or a spin), and return whether it is back to back."""
        chained, self.back_to_back = difficult and self.back_to_back, difficult
        return chained

    def award(self, points: int) -> None:
        self.score += points

    def set_level(self, level: int) -> None:
        self.level = level
        self.piece.period = self.mode.period(level)
        self.piece.lock_delay = self.mode.lock_delay(level)
        if self.piece.lock_delay and not self.mode.has_gravity:
            self.piece.lock_delay = FOR_EVER

    def add_garbage(self, rows: int, hole: int) -> bool:
        """Raise the stack, and any piece in its way. Returns False if either is pushed out of the top."""
        self.version += 1
        return self.well.add_garbage(rows, hole) and (not self.piece.in_play or self.piece.ride(rows))

    def play_held(self) -> None:
        """Replace the piece in play with the held one. A puzzle does this when no other piece is left."""
        shape, self.held = self.rules.shapes[self.held], NOTHING_HELD
        self.spawn(shape)

    def lift_to_spawn(self) -> None:
        """Undo an instant fall. Nothing falls instantly until the next `set_level`."""
        self.piece.period = TICK
        self.spawn(self.piece.shape)

    def empty_well(self) -> None:
        self.well.empty()

    def changed(self) -> None:
        """Tell views that something they show has changed in the mode."""
        self.version += 1

    def end(self, won: bool) -> None:
        if not self.over:
            self.over, self.won = True, won
            self.piece.in_play = False
            self.flash_left = 0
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
        # If the piece locked by itself, a hard drop just after was meant for it, and mustn't drop the next one.
        self.guard = _GUARD_TICKS if by_itself else 0
        if not self.mode.accepts():
            self.events |= REFUSED
            self.spawn(piece.shape.family[0])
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
            self.flash_left = self.clear_ticks if lock.lines else 0
            self.wait = self.flash_left + rules.entry_ticks(lock)
            if not self.wait:
                self.next_piece()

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
        self.attack += lock.garbage
        level = self.rules.level(self)
        if level != self.level and self.mode.levels_rise:
            self.set_level(level)
            self.events |= LEVELLED

    def _count_down(self) -> None:
        self.version += 1
        if self.flash_left:
            self.flash_left -= 1
        self.wait -= 1
        if self.wait <= 0:
            self.next_piece()

    def next_piece(self) -> None:
        self.spawn(self._take())
        if not self.over:
            self.mode.entered()
            self.controls.piece_entered()

    def _take(self) -> Shape:
        while len(self.queue) <= self.rules.previews:
            self.queue.append(self.rules.deal(self).index)
        return self.rules.shapes[self.queue.pop(0)]

    def spawn(self, shape: Shape) -> None:
        rules = self.rules
        x, y = rules.spawn_x(shape), rules.spawn_y(self, shape)
        if rules.spawn_may_overlap or self.well.fits(shape, x, y):
            self.piece.enter(shape, x, y)
        else:
            self.mode.topped_out()
            if not self.over:
                self.spawn(shape)
