"""The bot at play: it spreads its search over several ticks, then presses the buttons for the best placement."""

from __future__ import annotations

from core.bot.search import Search
from core.controls import CCW, CW, HARD, LEFT, RIGHT, SOFT
from core.piece import TICK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.game import Game
    from core.recorder import Recorder

ALL_AT_ONCE = 100  # more slices than a piece has placements
_TOO_FAST_TO_PAUSE = 5 * TICK  # if a row takes no longer than this, all presses are made at once
_PATIENCE = 24  # presses, after which the piece is dropped wherever it is


class Bot:
    """Plays one game. Call its `tick` in place of the game's own.

    It evaluates `slices` placements a tick, and presses every `pace` ticks, through the recorder if there is one. While
    the stack is lower than `ambition` rows, it builds for four-line clears.
    """

    layout = "bot"

    def __init__(
        self, game: Game, pace: int = 3, slices: int = ALL_AT_ONCE, ambition: int = 0, recorder: Recorder | None = None
    ) -> None:
        self.game = game
        self._buttons = recorder or game
        self._pace, self._slices = pace, slices
        self.search = Search(game, ambition)
        self.piece_number = -1
        self.thinking = self.stuck = False
        self.pause = self.presses = 0

    def tick(self) -> None:
        self.play()
        self.game.tick()

    def play(self) -> None:
        """Do one tick's searching and pressing, without ticking the game."""
        game = self.game
        if game.piece.in_play:
            if self.piece_number != game.pieces:
                self._take_up_piece()
            if self.thinking:
                self._think()
            if not self.thinking:
                self._move()

    def _take_up_piece(self) -> None:
        if self.game.controls.held:
            self._buttons.release(SOFT)
        self.piece_number = self.game.pieces
        self.search.start()
        self.thinking, self.stuck = True, False
        self.pause = self.presses = 0

    def _think(self) -> None:
        for _ in range(self._slices):
            if not self.search.step():
                self.thinking = False
                return

    def _move(self) -> None:
        game = self.game
        if game.piece.period <= _TOO_FAST_TO_PAUSE:
            while self.piece_number == game.pieces and self._press():
                pass
        elif self.pause > 1:
            self.pause -= 1
        else:
            self.pause = self._pace
            self._press()

    def _press(self) -> bool:
        """Make the next press. Returns False if that was the drop."""
        piece, search = self.game.piece, self.search
        shape = piece.shape
        quarters = (search.best_state - shape.state) % len(shape.family)
        self.presses += 1
        if self.presses > _PATIENCE or (not quarters and piece.x == search.best_x):
            self._drop()
            return False
        if self.stuck:
            self.stuck = False
            self._tap(SOFT)
        elif quarters:
            self._tap(CCW if quarters == 3 else CW)
            self.stuck = piece.shape is shape
        else:
            self._tap(LEFT if search.best_x < piece.x else RIGHT)
        return True

    def _drop(self) -> None:
        if self.game.rules.hard_drop:
            self._tap(HARD)
        elif not self.game.controls.held:
            self._buttons.press(SOFT)

    def _tap(self, control: int) -> None:
        self._buttons.press(control)
        self._buttons.release(control)
