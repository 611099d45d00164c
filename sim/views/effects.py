"""The brief animations after a lock or a rise of garbage. They only read the game, and never change it."""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy

from core.game import Game
from core.lock import Lock
from sim.views.blocks import Blocks
from sim.views.painted_well import KIND_COLOURS, PaintedWell, piece_colour
from sim.views.theme import ACCENT, DANGER, WALL, WARNING, WHITE, mixed
from sim.views.tiles import GHOST, GLOW, HINT, PIECE, STACK, Block

# How long each lasts, in ticks.
_LANDING, _RISE, _GLOW, _CALLOUT = 9, 24, 39, 99
_STEP = 3  # ticks between the pictures of an effect
_TRAIL_ROWS = 6
_DANGER_ROWS = 4  # from the top
_RAINBOW = [KIND_COLOURS[kind] for kind in "ZLOSIJT"]
_LONG_AGO = -10_000


class Effects:
    """Watches one game, and adds its animations to the well's blocks."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.callout: Lock | None = None  # the last clear or spin, while its name is on screen
        self.hint: Sequence[tuple[int, int]] = ()  # cells to point out
        self._lock = copy(game.lock)
        self._locked_at = self._callout_at = self._rose_at = _LONG_AGO
        self._pieces, self._garbage = game.pieces, self._all_garbage()
        self._piece_y = game.piece.y
        self._fell = self._risen = 0

    def watch(self) -> None:
        """Notice what has happened in the game. Call this before each frame."""
        game, garbage = self.game, self._all_garbage()
        if game.pieces < self._pieces:  # undone
            self._locked_at = self._callout_at = _LONG_AGO
        elif game.pieces > self._pieces:
            self._lock, self._locked_at = copy(game.lock), game.ticks
            self._fell = self._piece_y - game.lock.y
            if game.lock.lines or game.lock.spin:
                self.callout, self._callout_at = self._lock, game.ticks
        if garbage > self._garbage:
            self._risen, self._rose_at = garbage - self._garbage, game.ticks
        if self.callout and not self._left(self._callout_at, _CALLOUT):
            self.callout = None
        self._pieces, self._garbage, self._piece_y = game.pieces, garbage, game.piece.y

    def phase(self) -> tuple[int, ...]:
        """A value that changes whenever the animations need a new frame."""
        if self.game.ticks > max(self._locked_at + _LANDING, self._rose_at + _RISE) and not self.callout:
            return ()
        fanfare = self._left(self._callout_at, _GLOW)
        return self._left(self._locked_at, _LANDING), self._left(self._rose_at, _RISE), fanfare, bool(self.callout)

    def wall_colour(self) -> int:
        game = self.game
        usual = DANGER if game.well.top > game.rules.height - _DANGER_ROWS and not game.mode.hides_stack else WALL
        if self.callout and (left := self._left(self._callout_at, _GLOW)):
            return mixed(usual, callout_colour(self.callout), min(100, 2 * left))
        return mixed(usual, DANGER, self._left(self._rose_at, _RISE))

    def add_to(self, blocks: Blocks) -> None:
        for place in self.hint:
            if place not in blocks or blocks[place].texture == GHOST:
                blocks[place] = Block(HINT, WHITE)
        if self.game.flash():
            self._wipe(blocks)
        if left := self._left(self._rose_at, _RISE):
            for place, block in blocks.items():
                if place[1] < self._risen and block.texture == STACK:
                    blocks[place] = Block(STACK, mixed(block.colour, DANGER, left))
        if self._rose_at < self._locked_at and (self.game.flash() or not self._lock.lines):
            self._landing(blocks)
        if self.callout and (left := self._left(self._callout_at, _GLOW)):
            self._afterglow(blocks, self.callout, left)

    def _wipe(self, blocks: Blocks) -> None:
        """Open full rows from the middle outwards, unless the rules blink them."""
        game, width = self.game, self.game.well.width
        if game.rules.blinks == 1:
            gone = width * (game.clear_ticks - game.flash_left) / game.clear_ticks
            for y in filter(game.lock.has_cleared, range(game.lock.y, game.lock.y + 4)):
                for x in range(width):
                    ahead = abs(2 * x + 1 - width) - gone
                    blocks[x, y] = Block(PIECE, callout_colour(game.lock), 100 if ahead < 3 else 45)
                    if ahead < 0:
                        del blocks[x, y]

    def _landing(self, blocks: Blocks) -> None:
        """Light up the locked piece, for longer after a spin, and draw the trail of its fall."""
        lock = self._lock
        left = self._left(self._locked_at, _GLOW if lock.spin else _LANDING)
        if not left:
            return
        colour = piece_colour(self.game, lock.shape, -1)
        tops = {}
        for x, y in lock.shape.cells(lock.x, lock.y):
            tops[x] = y
            if not lock.has_cleared(y):
                blocks[x, y] = blocks.get((x, y), Block(STACK, colour))._replace(
                    light=left * (4 + 4 * bool(lock.spin)) // 10
                )
        for x, y in () if lock.spin else tops.items():
            for above in range(1, min(self._fell, _TRAIL_ROWS)):
                strength = left * (_TRAIL_ROWS - above) * 3 // (10 * _TRAIL_ROWS)
                blocks.setdefault((x, y + above), Block(GLOW, colour, strength - 100))

    def _afterglow(self, blocks: Blocks, lock: Lock, left: int) -> None:
        """Draw a glow where the cleared rows were, or after a perfect clear a rainbow that climbs the well."""
        rules = self.game.rules
        if lock.perfect:
            lowest = (100 - left) * (rules.height + len(_RAINBOW)) // 100 - len(_RAINBOW)
            rows = {y: Block(GLOW, colour, -45) for y, colour in enumerate(_RAINBOW, lowest) if 0 <= y < rules.height}
        else:
            glow = Block(GLOW, callout_colour(lock), left * 3 // 10 - 100)
            rows = {y: glow for y in range(lock.y, lock.y + 4) if lock.has_cleared(y)}
        for y, block in rows.items():
            for x in range(rules.width):
                blocks.setdefault((x, y), block)

    def _left(self, since: int, ticks: int) -> int:
        """The percentage that is left of an effect."""
        age = (self.game.ticks - since) // _STEP * _STEP
        return 100 - 100 * age // ticks if 0 <= age < ticks and not self.game.over else 0

    def _all_garbage(self) -> int:
        return self.game.well.garbage_rows if isinstance(self.game.well, PaintedWell) else 0


def callout_colour(lock: Lock) -> int:
    """The colour of a clear's name and of its glow."""
    if lock.perfect:
        return KIND_COLOURS["O"]
    if lock.spin:
        return mixed(KIND_COLOURS["T"], WHITE, 25)
    return ACCENT if lock.lines >= 4 else WARNING if lock.combo else WHITE
