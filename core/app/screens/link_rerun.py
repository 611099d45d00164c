"""A match's replay, watched while the rival waits."""

from __future__ import annotations

from core.app.buttons import HOLD, UP, B
from core.app.screens.rerun import Rerun
from core.words import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from core.app.app import App
    from core.link.connection import Connection
    from core.replay.encoding import Replay


class LinkRerun(Rerun):
    """A replay that keeps the connection alive. It offers no practice, because nothing there would do that."""

    def __init__(self, app: App, replay: Replay, leave: Callable[[], None], connection: Connection) -> None:
        super().__init__(app, replay, leave)
        self.rival_name = say("link-two")
        self._paused_caption = say("paused")
        self._connection = connection

    def press(self, button: int) -> None:
        Rerun.press(self, B if button in (HOLD, UP) else button)

    def tick(self) -> None:
        self._connection.tick()
        Rerun.tick(self)
