"""Stands in for the buttons that a small handheld lacks. One that has both Up and B never loads this."""

from __future__ import annotations

from core.app.buttons import DOWN, DROP, HOLD, LEFT, START, UNDO, UP, A, B
from core.app.screen import Menu
from core.app.stage import Stage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.app.app import App

_DOUBLE_TAP_TICKS = 14
_HOLD_TICKS, _PAUSE_TICKS = 20, 60


class Gestures:
    """Gives a press a second meaning, by its timing or by the screen. The first meaning never waits for that.

    With no Up, a double tap of Down is a hard drop. With no B, Left goes back in a menu, and a long press of A is
    Hold or, if it lasts a second, Start.
    """

    def __init__(self, app: App) -> None:
        self._app = app
        self._missing = app.host.missing_buttons
        self._tap_ticks = 0  # left for the second tap of Down
        self._a_ticks = 0  # for which A has been down, if it was pressed in a game
        self._pieces = 0  # at the last press, so that no gesture acts on the next piece

    def meaning(self, button: int) -> int:
        """The button that this press stands for."""
        screen, missing = self._app.screen, self._missing
        is_second_tap, self._tap_ticks = self._tap_ticks > 0, 0
        if isinstance(screen, Menu):
            if button == LEFT and B in missing and not (screen.items and screen.items[screen.cursor].change):
                return B
        elif isinstance(screen, Stage):
            game = screen.game
            if button == A and screen.steered and B in missing:
                self._a_ticks, self._pieces = 1, game.pieces
            elif button == DOWN and UP in missing:
                if screen.restful:  # a paused replay, where Up starts practice
                    return UP
                if is_second_tap and game.pieces == self._pieces and game.rules.hard_drop:
                    return DROP
                self._tap_ticks, self._pieces = _DOUBLE_TAP_TICKS, game.pieces
        return button

    def tick(self) -> None:
        if self._tap_ticks:
            self._tap_ticks -= 1
        if not self._a_ticks:
            return
        screen, ticks = self._app.screen, self._a_ticks
        self._a_ticks = 0
        if not isinstance(screen, Stage):
            return
        if self._app.held >> A & 1:
            if ticks < _PAUSE_TICKS:
                self._a_ticks = ticks + 1
            else:
                self._tap(START)
        elif ticks >= _HOLD_TICKS and HOLD in self._missing:  # only at the release, or each pause would hold first
            if screen.game.over:
                self._tap(UNDO)
            elif screen.game.pieces == self._pieces:
                self._tap(HOLD)

    def _tap(self, button: int) -> None:
        self._app.press(button)
        self._app.release(button)
