"""Screens on which a game plays itself: the title's demonstration, and a replay."""

from __future__ import annotations

from core.app.app import DIM_TICKS
from core.app.buttons import LEFT, RIGHT, A
from core.app.stage import Stage
from core.catalog import Setup
from core.game import Game

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from core.app.app import App
    from core.replay.encoding import Replay

_DEMO_TICKS = 45 * 60
_LINGER_TICKS = 90
_SPEEDS = (1, 2, 4)


class Demo(Stage):
    caption = "PRESS ANY KEY"

    def __init__(self, app: App) -> None:
        from core.bot.player import Bot

        super().__init__(app, Game(Setup(mode="zen", seed=app.host.new_seed()), app.host.make_well))
        self.game.begin()
        self._bot = Bot(self.game, pace=5, slices=1, ambition=10)

    def press(self, button: int) -> None:
        self.app.show_title()

    def tick(self) -> None:
        self._bot.tick()
        self.narrate()
        if self.game.ticks == _DEMO_TICKS:
            self.app.idle_ticks = DIM_TICKS
            self.app.show_title()


class Rerun(Stage):
    """A pauses, Left and Right change the speed, and any other button leaves."""

    caption = "REPLAY"

    def __init__(self, app: App, replay: Replay, leave: Callable[[], None]) -> None:
        from core.replay.playback import Playback

        self._playback = Playback(replay, app.host.make_well)
        super().__init__(app, self._playback.game)
        self._leave = leave
        self._speed = self._lingered = 0

    def press(self, button: int) -> None:
        if button == A:
            self.restful = not self.restful
        elif button in (LEFT, RIGHT):
            self._speed = min(max(0, self._speed + (1 if button == RIGHT else -1)), len(_SPEEDS) - 1)
        else:
            self._leave()
        self.caption = "PAUSED" if self.restful else f"REPLAY X{_SPEEDS[self._speed]}"

    def tick(self) -> None:
        if not self.restful:
            for _ in range(_SPEEDS[self._speed]):
                self._playback.tick()
            self._lingered += self._playback.done
            if self._lingered == _LINGER_TICKS:
                self._leave()
        self.narrate()
