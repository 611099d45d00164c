"""The base of the screens that show a game, and the messages that name each clear."""

from __future__ import annotations

from core.app.screen import Screen
from core.words import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.app.app import App
    from core.game import Game

_MESSAGE_TICKS = 50
_USUAL_COMBOS = 10  # a longer one is so rare that its message can be made when it comes
# All the words are made beforehand, because play allocates nothing.
_CLEARS = [  # by spin, then by lines
    ["" if word == "-" else say(word) for word in words.split()]
    for words in (
        "- single double triple four",
        "mini mini-single mini-double",
        "t-spin t-spin-single t-spin-double t-spin-triple",
    )
]
_PERFECT, _BACK_TO_BACK, _RIVAL, _COMBO = say("perfect-clear"), say("back-to-back"), say("rival"), say("combo-of")
_COMBOS = [""] + [_COMBO.format(count) for count in range(1, _USUAL_COMBOS)]


class Stage(Screen):
    """A screen that shows a game, with a line for messages. Play, replays and the demonstration are all stages."""

    restful = False
    rival_name = _RIVAL
    steered = False  # whether a person plays it, so that a view may prerender the next move
    announced = ("", "")  # the last announcement's id and text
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
        """The words to write across the well once the game is over."""
        game = self.game
        if not game.over:
            return ""
        if game.won:
            return say("you-win" if game.mode.rival else "finished")
        return say("game-over")

    def announce(self, message: str, ticks: int, word: str = "") -> None:
        """Show a message for a time. `word` is the id that it was made from, by which a view may colour it."""
        self.announced = (word, message)
        self.message, self._follow_up, self._message_ticks = message, "", ticks

    def narrate(self) -> None:
        """Update the message after a tick: first the last clear's name, then its back-to-back or combo."""
        game = self.game
        if game.pieces != self._pieces:
            self._pieces = game.pieces
            lock = game.lock
            if lock.lines or lock.spin:
                self.message = _PERFECT if lock.perfect else _CLEARS[lock.spin][lock.lines]
                combo = _COMBOS[lock.combo] if lock.combo < _USUAL_COMBOS else _COMBO.format(lock.combo)
                self._follow_up = _BACK_TO_BACK if lock.back_to_back else combo
                self._message_ticks = _MESSAGE_TICKS
        if game.mode.advice or not self._message_ticks:
            self.message = game.mode.advice_line() if game.mode.advice else self.caption
            self._message_ticks = 0
        else:
            self._message_ticks -= 1
            if not self._message_ticks and self._follow_up:
                self.message, self._follow_up = self._follow_up, ""
                self._message_ticks = _MESSAGE_TICKS
