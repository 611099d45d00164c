"""Turns presses into moves, and repeats held keys.

DAS (delayed auto shift) is the wait before a held key repeats. ARR (auto repeat rate) is the time between repeats.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.game import Game

LEFT, RIGHT, SOFT, HARD, CW, CCW, HALF, HOLD = range(8)
NAMES = ("left", "right", "soft", "hard", "cw", "ccw", "180", "hold")
# Signals are the inputs that aren't buttons. Those from FIRST_MODE_SIGNAL to 255 are a mode's to define.
UNDO, CHARGE, REDO, FIRST_MODE_SIGNAL = 0, 1, 2, 16
_QUARTERS = (1, 3, 2)  # the clockwise quarter turns of CW, CCW and HALF


class Controls:
    """The simplest controls: Left, Right and Down repeat every 100 ms, and a blocked Down locks the piece."""

    layout = "controls"
    SAVED: tuple[str, ...] = ()  # the attributes that a user's subclass adds to a snapshot

    def __init__(self, game: Game) -> None:
        self.game = game
        self.delay = self.rate = 6  # DAS and ARR, in ticks
        self.held = 0  # a bit each for LEFT, RIGHT and SOFT, the only keys whose release matters
        self.direction = LEFT  # if both directions are held, the one pressed last
        self.charges = [0, 0, 0]  # each key's DAS charge: the ticks counted towards its next repeat
        self.haste = 1  # multiplies gravity: the SDF during a soft drop, and otherwise 1

    def press(self, control: int) -> None:
        if control <= SOFT:
            self.held |= 1 << control
            if control == SOFT:
                self.press_down()
            else:
                self.direction = control
                self.press_sideways()
        elif self.game.piece.in_play:
            self.act(control)
        else:
            self.press_between_pieces(control)

    def release(self, control: int) -> None:
        if control <= SOFT:
            self.held &= ~(1 << control)
            if control == self.direction:
                self.direction = control ^ 1

    def act(self, control: int) -> None:
        if control == HARD:
            self.game.hard_drop()
        elif control == HOLD:
            self.game.hold()
        elif control != HALF or self.game.rules.half_turns:
            self.game.turn(_QUARTERS[control - CW])

    def press_sideways(self) -> None:
        self.charges[self.direction] = 0
        self.shift()

    def press_down(self) -> None:
        self.charges[SOFT] = 0
        self.game.step_down(False)

    def shift(self) -> bool:
        return self.game.shift(1 if self.direction == RIGHT else -1)

    def charge(self) -> None:
        """Charge DAS. Called each tick while a key is held, with or without a piece in play."""
        for control in range(3):
            if self.held >> control & 1 and self.charges[control] < self.delay:
                self.charges[control] += 1

    def charge_fully(self) -> None:
        """Fill the DAS charge of a direction that was held through the countdown."""
        self.charges[self.direction] = self.delay - 1

    def repeat(self) -> None:
        """Make the repeats that are due. Called each tick while a key is held and a piece is in play."""
        if self.is_due(self.direction):
            self.shift()
        if self.is_due(SOFT):
            self.game.step_down(True)

    def is_due(self, control: int) -> bool:
        if not self.held >> control & 1 or self.charges[control] < self.delay:
            return False
        self.charges[control] -= self.rate
        return True

    def press_between_pieces(self, control: int) -> None:
        """Called for a turn, hold or hard drop while no piece is in play. IRS and IHS start here."""

    def piece_entered(self) -> None:
        """Called when a piece has spawned from the queue."""

    def piece_locked(self) -> None:
        """Called when the piece has locked, before it is scored."""
