"""A replay on the handheld."""

from __future__ import annotations

from core.app import screens
from core.app.buttons import HOLD, LEFT, RIGHT, UP, A
from core.app.stage import Stage
from core.replay.playback import Playback
from core.words import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from core.app.app import App
    from core.replay.encoding import Replay

_LINGER_TICKS = 90
_SPEEDS = (1, 2, 4)


class Rerun(Stage):
    """The replay viewer. A pauses, Left and Right change the speed, Hold or Up starts practice, and others leave."""

    def __init__(self, app: App, replay: Replay, leave: Callable[[], None]) -> None:
        self._playback = Playback(replay, app.host.make_well)
        super().__init__(app, self._playback.game)
        self.caption = say("replay")
        self._captions = [say("replay-at", speed) for speed in _SPEEDS]
        self._paused_caption = say("down-to-practise" if UP in app.host.missing_buttons else "up-to-practise")
        self._leave = leave
        self._speed = self._lingered = 0

    def ending(self) -> str:
        return ""  # it would hide the last position

    def press(self, button: int) -> None:
        if button == A:
            self.restful = not self.restful
        elif button in (LEFT, RIGHT):
            self._speed = min(max(0, self._speed + (1 if button == RIGHT else -1)), len(_SPEEDS) - 1)
        elif button in (HOLD, UP):
            self.app.open(screens.practice_from_replay, self.game)
        else:
            self._leave()
        self.caption = self._paused_caption if self.restful else self._captions[self._speed]

    def tick(self) -> None:
        if not self.restful:
            for _ in range(_SPEEDS[self._speed]):
                self._playback.tick()
            self._lingered += self._playback.done
            if self._lingered == _LINGER_TICKS:
                self._leave()
        self.narrate()
