"""Playing a puzzle. A miss starts it again at once, and a success leads to the next."""

from __future__ import annotations

from core.app import screens
from core.app.screens.play import Play
from core.puzzles.playing import game_of
from core.recorder import Recorder
from core.saves.puzzles import mark
from core.words import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.app.app import App
    from core.puzzles import Puzzle

_MISSED_TICKS, _SOLVED_TICKS = 30, 60


class PuzzlePlay(Play):
    """Plays one puzzle. It saves only the mark that says that the puzzle is solved."""

    def __init__(self, app: App, puzzle: Puzzle, pack: str, place: int) -> None:
        game = game_of(puzzle, app.options.handling(), app.host.make_well)
        super().__init__(app, Recorder(game, app.host.replay_buffer), 0)
        self.again = app.opener(screens.puzzle_game, puzzle, pack, place)
        self.caption = puzzle.goal_text()
        self.countdown = 0
        self._number, self._pack, self._place = puzzle.number, pack, place
        self._over_ticks = 0

    def ending(self) -> str:
        return say("solved" if self.game.won else "try-again") if self.game.over else ""

    def interrupt(self) -> None:
        self.keep()
        self.app.open(screens.puzzles_menu, self._pack, self._place + self.game.won)

    def keep(self) -> None:
        if self.game.won:
            mark(self.app.journal, self._number)

    def leave_ended(self) -> None:
        self.interrupt()

    def restart(self) -> None:
        self.keep()
        self.again()

    def undo(self) -> None:
        self.restart()

    def wind_up(self) -> None:
        self._over_ticks += 1
        if self._over_ticks == 1:
            self.keep()
        elif self._over_ticks == _SOLVED_TICKS:
            self.interrupt()
        elif self._over_ticks == _MISSED_TICKS and not self.game.won:
            self.again()
