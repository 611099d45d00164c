"""A mode adds a goal to a rule set. Each file here offers one as MODE."""

from __future__ import annotations

from core.gauges import COMBO, LEFT, LEVEL, LINES, PIECES, SCORE, TIME, TO_LEVEL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from core.game import Game


class Mode:
    """The base of all modes, which has no goal. The game calls its methods as things happen."""

    layout = ""  # names its stored fields in core/replay/layout.py
    SAVED: tuple[str, ...] = ()  # the attributes that a user's subclass adds to a snapshot
    gauges = (SCORE, LEVEL, LINES)  # what views show, most important first
    goal_lines = 0
    levels_rise = True
    has_gravity = True  # without it, nothing falls or locks by itself
    splits: Sequence[int] = ()  # in a race, the tick at which each ten lines were cleared
    hides_stack = False
    width = 0  # of the well; 0 means the rule set's
    tallies: tuple[str, ...] = ()  # attributes that results also show
    advice = ""  # a message for the player, such as the presses that finesse wanted
    incoming = 0  # rows of garbage on their way
    rival: Game | None = None

    def __init__(self, game: Game) -> None:
        self.game = game

    def advice_line(self) -> str:
        """What a handheld's one line shows of the advice just now."""
        return self.advice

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
        """Gravity, as the time that a piece takes to fall one row."""
        return self.game.rules.period(level)

    def lock_delay(self, level: int) -> int:
        return self.game.rules.lock_delay

    def allows_hold(self) -> bool:
        return True

    def previews(self) -> int:
        """How many of the next pieces to show."""
        return self.game.rules.previews

    def can_undo(self) -> bool:
        return False

    def face(self, rival: Game) -> None:
        """Set the other side's game in a match. Someone else plays it."""
        self.rival = rival

    def begin(self) -> None:
        """Called before the first piece spawns."""

    def restored(self) -> None:
        """Called in place of `begin` when a game starts from a position."""

    def entered(self) -> None:
        """Called when a piece has spawned from the queue."""

    def signalled(self, signal: int) -> None:
        """Called for an input that isn't a button, such as undo."""

    def tick(self) -> None:
        """Called at the end of each tick."""

    def pressed(self, control: int) -> None:
        """Called before each press acts."""

    def accepts(self) -> bool:
        """Whether the piece may lock where it is. If not, it spawns again."""
        return True

    def locked(self) -> None:
        """Called after a lock is scored."""
        if 0 < self.goal_lines <= self.game.lines:
            self.game.end(True)

    def topped_out(self) -> None:
        """Called on a top-out. It must end the game or make room in the well."""
        self.game.end(False)
