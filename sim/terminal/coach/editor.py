"""The screen on which a practice's position is set up."""

from __future__ import annotations

from collections.abc import Callable

from core.app import buttons
from core.app.screens.play import Play
from core.app.stage import Stage
from core.game import NOTHING_HELD, Game
from core.shapes import KINDS
from sim.coach.board import Board
from sim.files.fumen.pages import EMPTY
from sim.terminal.key import Key
from sim.views.coaching import Card, Coached, Line
from sim.views.hints import HasKeyHints, KeyUse
from sim.views.language import Language
from sim.views.painted_well import GREY, KIND_COLOURS
from sim.views.theme import ACCENT, LABEL, TEXT, WHITE
from sim.views.tiles import HINT, PIECE, STACK, Block

_MOVES = {buttons.LEFT: (-1, 0), buttons.RIGHT: (1, 0), buttons.DOWN: (0, -1), buttons.TURN: (0, 1)}
_SHOWN_PIECES = 40


class Editor(Stage, Coached, HasKeyHints):
    """Edits a `Board`. Enter passes it to `play_from`, and Back returns to the practice as it was."""

    key_uses = (
        KeyUse("choose", "hint-play"),
        KeyUse("drop", "hint-paint"),
        KeyUse("hold", "hint-hold"),
        KeyUse("mirror", "hint-mirror"),
        KeyUse("undo redo", "hint-undo-redo"),
        KeyUse("restart", "hint-empty"),
        KeyUse("back", "hint-back"),
        KeyUse("left right", "hint-move"),
    )

    def __init__(self, play: Play, play_from: Callable[[Board], None]) -> None:
        super().__init__(play.app, play.game)
        self.play, self._play_from = play, play_from
        self._boards, self._at = [Board.of(play.game)], 0
        self._x = self._y = 0
        self._types_hold = self._has_typed = False
        self._fills = True  # whether the mouse, dragged, paints or erases
        self._show()

    @property
    def board(self) -> Board:
        return self._boards[self._at]

    def change(self, board: Board) -> None:
        if board != self.board:
            self._at += 1
            self._boards[self._at :] = [board]
            self._show()

    def press(self, button: int) -> None:
        if button in _MOVES:
            self._x = (self._x + _MOVES[button][0]) % self.game.well.width
            self._y = (self._y + _MOVES[button][1]) % self.game.rules.height
        elif button == buttons.DROP:
            self.click(self._x, self._y)
        elif button == buttons.HOLD:
            self._types_hold = self.game.rules.hold and not self._types_hold
        elif button == buttons.UNDO:
            self.go_by(-1)
        elif button == buttons.RESTART:
            self.change(self.board.emptied())
        elif button in (buttons.CHOOSE, buttons.START):
            self._play_from(self.board)
        elif button == buttons.BACK:
            self.app.show(self.play)

    def keep(self) -> None:
        self.play.keep()

    def go_by(self, edits: int) -> None:
        """Undo, or redo."""
        self._at = max(0, min(self._at + edits, len(self._boards) - 1))
        self._show()

    def click(self, x: int, y: int, is_drag: bool = False, erases: bool = False) -> None:
        if y < self.game.rules.height:
            self._x, self._y = x, y
            self._fills = not erases and (self._fills if is_drag else not self.board.is_filled(x, y))
            self.change(self.board.painted(x, y, self._fills))

    def take_key(self, key: Key) -> bool:
        """A piece's letter or Backspace edits the queue or the hold. The first letter starts a new queue."""
        board, letter = self.board, key.latin.upper() if key.bare != "backspace" else ""
        if letter not in ("", *KINDS):
            return False
        if self._types_hold:
            self.change(board._replace(held=letter))
        else:
            self.change(board._replace(queue=board.queue * self._has_typed + letter if letter else board.queue[:-1]))
        self._has_typed |= not self._types_hold
        self._types_hold = False
        return True

    def card(self, language: Language) -> Card:
        say, board, types_hold = language.say, self.board, self._types_hold
        queue = "." * 3 * (len(board.queue) > _SHOWN_PIECES) + board.queue[-_SHOWN_PIECES:]
        lines = [
            Line(say("queue"), ink=LABEL),
            Line(queue + "_" * (not types_hold), ink=TEXT if types_hold else ACCENT),
        ]
        if self.game.rules.hold:
            lines.append(Line(say("hold"), "_" if types_hold else board.held or "-", ACCENT if types_hold else TEXT))
        marks = {
            (x, y): Block(STACK, KIND_COLOURS.get(letter, GREY))
            for y, row in enumerate(reversed(board.rows))
            for x, letter in enumerate(row)
            if letter != EMPTY
        }
        marks[self._x, self._y] = Block(PIECE if board.is_filled(self._x, self._y) else HINT, WHITE)
        return Card(say("edit"), (*lines, Line(), Line(say("edit-help"), ink=LABEL)), tuple(marks.items()))

    def _show(self) -> None:
        """A game that hasn't begun shows the hold and the queue. The cells are the card's marks."""
        self.game = game = Game(self.play.game.setup, self.app.host.make_well)
        index_of = {shape.kind: shape.index for shape in game.rules.first_shapes}
        game.arrange((), [index_of[kind] for kind in self.board.queue], index_of.get(self.board.held, NOTHING_HELD))
