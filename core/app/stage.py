"""A screen that shows a game, and the words that go with it."""

from __future__ import annotations

from core.app.screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.app.app import App
    from core.game import Game

_MESSAGE_TICKS = 50
# By spin, then by lines. All are made beforehand, because play allocates nothing.
_CLEARS = (
    ("", "SINGLE", "DOUBLE", "TRIPLE", "FOUR!"),
    ("MINI T-SPIN", "MINI SINGLE", "MINI DOUBLE"),
    ("T-SPIN", "T-SPIN SINGLE", "T-SPIN DOUBLE", "T-SPIN TRIPLE"),
)
_COMBOS = [""] + ["COMBO " + str(count) for count in range(1, 20)] + ["COMBO 20+"]


class Stage(Screen):
    restful = False
    caption = ""  # the message when there is no other

    def __init__(self, app: App, game: Game) -> None:
        self.app = app
        self.game = game
        self.message = ""
        self.countdown = 0  # 3, 2 or 1 before play
        self._follow_up = ""
        self._message_ticks = 0
        self._pieces = game.pieces

    def ending(self) -> str:
        """What to write across the well."""
        game = self.game
        if not game.over:
            return ""
        if game.won:
            return "YOU WIN" if game.mode.rival else "FINISHED"
        return "GAME OVER"

    def narrate(self) -> None:
        """After each tick: name the last clear, then what it was part of."""
        game = self.game
        if game.pieces != self._pieces:
            self._pieces = game.pieces
            lock = game.lock
            if lock.lines or lock.spin:
                self.message = "PERFECT CLEAR" if lock.perfect else _CLEARS[lock.spin][lock.lines]
                self._follow_up = "BACK TO BACK" if lock.back_to_back else _COMBOS[min(lock.combo, 20)]
                self._message_ticks = _MESSAGE_TICKS
        if game.mode.advice or not self._message_ticks:
            self.message = game.mode.advice or self.caption
            self._message_ticks = 0
        else:
            self._message_ticks -= 1
            if not self._message_ticks and self._follow_up:
                self.message, self._follow_up = self._follow_up, ""
                self._message_ticks = _MESSAGE_TICKS
