"""Entering initials for a result that is good enough for its score table."""

from __future__ import annotations

from core import catalog
from core.app import screens
from core.app.buttons import BACK, CHOOSE, DOWN, LEFT, RIGHT, START, TURN, UP, A, B
from core.app.figures import reading
from core.app.screen import Menu
from core.words import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.app.screens.play import Play
    from core.saves.result import Result

ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-"


class Initials(Menu):
    """Edits the letters of a result, which is already saved under the last initials used."""

    def __init__(self, play: Play, result: Result, rank: int) -> None:
        self._play = play
        ranking = catalog.ranking(result.mode)
        notes = [(say(ranking), reading(ranking, result.entry.value)), (say("your-initials"), "")]
        super().__init__(say("new-best") if rank == 1 else say("rank", rank), notes=notes)
        self.letters = result.entry.initials

    def press(self, button: int) -> None:
        self.version += 1
        if button in (UP, TURN, DOWN):
            step = -1 if button == DOWN else 1
            self._set(ALPHABET[(ALPHABET.find(self.letters[self.cursor]) + step) % len(ALPHABET)])
        elif button in (LEFT, B):
            self.cursor = max(0, self.cursor - 1)
        elif button in (START, CHOOSE, BACK) or (button == A and self.cursor == 2):
            self.keep()
            self._play.app.open(screens.results_menu, self._play, True)
        elif button in (RIGHT, A):
            self.cursor = min(2, self.cursor + 1)

    def type(self, letter: str) -> None:
        """Take a letter from a keyboard."""
        self._set(letter)
        self.press(RIGHT)

    def keep(self) -> None:
        self._play.app.host.before_loading()
        self._play.autosave.sign(self.letters)

    def _set(self, letter: str) -> None:
        self.letters = self.letters[: self.cursor] + letter + self.letters[self.cursor + 1 :]
