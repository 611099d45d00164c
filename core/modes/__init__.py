"""A mode is a goal laid over a rule set. The base has none; each file here has one as MODE."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.game import Game


class Mode:
    SAVED: tuple[str, ...] = ()
    gauges = ("SCORE", "LEVEL", "LINES")  # what views show, most important first
    goal_lines = 0
    levels_rise = True
    tallies: tuple[str, ...] = ()  # attributes that results also show
    advice = ""
    incoming = 0  # rows of garbage on their way
    rival: Game | None = None

    def __init__(self, game: Game) -> None:
        self.game = game

    def read(self, gauge: str) -> int:
        """A gauge's value. TIME is in ticks."""
        game = self.game
        if gauge == "SCORE":
            return game.score
        if gauge == "LEVEL":
            return game.level
        if gauge == "TIME":
            return game.ticks
        if gauge == "LEFT":
            return max(0, self.goal_lines - game.lines)
        return game.lines

    def begin(self) -> None:
        """Before the first piece."""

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
