"""Acts on a switch's first edge, and ignores the chatter after it."""

from __future__ import annotations

from firmware.clock import WRAP_MASK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.app.app import App

_QUIET_MS = 8


class Debouncer:
    """Tells the app of each press and release once, with no delay."""

    def __init__(self, app: App) -> None:
        self._app = app
        self.unsettled = 0  # a bit for each button that is no longer as the app was told
        self._down = 0  # a bit for each button that the app was told is down
        self._told_at = [-_QUIET_MS] * 8
        self._edge_at = [0] * 8

    def edge(self, button: int, down: bool, now: int) -> None:
        if self.unsettled:
            self.settle(now)
        bit = 1 << button
        self._edge_at[button] = now
        if down == (self._down & bit != 0):
            self.unsettled &= ~bit
        elif (now - self._told_at[button]) & WRAP_MASK >= _QUIET_MS:
            self._tell(button)
        else:
            self.unsettled |= bit

    def settle(self, now: int) -> None:
        """Pass on what was ignored as chatter and has turned out to last, such as a very short tap's end."""
        for button in range(8):
            if self.unsettled >> button & 1 and (now - self._told_at[button]) & WRAP_MASK >= _QUIET_MS:
                self.unsettled ^= 1 << button
                self._tell(button)

    def release_all(self) -> None:
        self.unsettled = 0
        for button in range(8):
            if self._down >> button & 1:
                self._tell(button)

    def _tell(self, button: int) -> None:
        self._told_at[button] = self._edge_at[button]
        self._down ^= 1 << button
        if self._down >> button & 1:
            self._app.press(button)
        else:
            self._app.release(button)
