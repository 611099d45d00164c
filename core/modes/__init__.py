"""A mode is a goal laid over a rule set. The base has none; each file here has one as MODE."""

from __future__ import annotations

from core.gauges import COMBO, LEFT, LEVEL, LINES, PIECES, SCORE, TIME, TO_LEVEL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from core.game import Game


class Mode:
    layout = ""  # its fields in core/replay/layout.py
    SAVED: tuple[str, ...] = ()  # what one's own mode adds to a position
    gauges = (SCORE, LEVEL, LINES)  # what views show, most important first
    goal_lines = 0
    levels_rise = True
    has_gravity = True  # without it, nothing falls or locks by itself
    splits: Sequence[int] = ()  # in a race, the tick at which each stretch was done
    hides_stack = False
    width = 0  # of the well, if not the rule set's
    tallies: tuple[str, ...] = ()  # attributes that results also show
    advice = ""
    incoming = 0  # rows of garbage on their way
    rival: Game | None = None

    def __init__(self, game: Game) -> None:
        self.game = game

    def read(self, gauge: str) -> int:
        """A gauge's value. TIME is in ticks."""
        game = self.game
        if gauge == SCORE:
            return game.score
        if gauge == LEVEL:
            return game.level
        if gauge == TIME:
            return game.ticks
        if gauge == LEFT:
            return max(0, self.goal_lines - game.lines)
        if gauge == TO_LEVEL:
            return game.rules.points_to_level(game)
        if gauge == COMBO:
            return game.longest_combo
        return game.pieces if gauge == PIECES else game.lines

    def period(self, level: int) -> int:
        """The time that a row takes."""
        return self.game.rules.period(level)

    def lock_delay(self, level: int) -> int:
        return self.game.rules.lock_delay

    def allows_hold(self) -> bool:
        return True

    def previews(self) -> int:
        """How many of the queue there are to show."""
        return self.game.rules.previews

    def can_undo(self) -> bool:
        return False

    def face(self, rival: Game) -> None:
        """In a match, this is the other side's game, which someone else plays."""
        self.rival = rival

    def begin(self) -> None:
        """Before the first piece."""

    def restored(self) -> None:
        """In place of `begin`, when a game starts from a position."""

    def entered(self) -> None:
        """A piece has come from the queue."""

    def signalled(self, signal: int) -> None:
        """An input that isn't a button."""

    def tick(self) -> None:
        """After each of the game's ticks."""

    def pressed(self, control: int) -> None:
        """Before each press acts."""

    def accepts(self) -> bool:
        """Whether the piece may lock where it is. If not, it starts again."""
        return True

    def locked(self) -> None:
        """After a lock is scored."""
        if 0 < self.goal_lines <= self.game.lines:
            self.game.end(True)

    def topped_out(self) -> None:
        """End the game, or make room."""
        self.game.end(False)
