"""The desktop's screens on which a game plays itself: a replay, and the bot."""

from __future__ import annotations

from core.app import buttons
from core.app.app import App
from core.app.figures import clock
from core.app.stage import Stage
from core.bot.player import Bot
from core.game import Game
from core.replay.encoding import Replay
from core.replay.playback import Playback
from sim.errors import UserError

_SEEK_TICKS = 5 * 60
_SLOWEST, _FASTEST = 0.25, 64


class Show(Stage):
    """Pause, Up and Down for speed, and Back to leave."""

    def __init__(self, app: App, game: Game, speed: float = 1) -> None:
        super().__init__(app, game)
        self.speed, self.paused = speed, False
        self._owed = 0.0

    def advance(self) -> None:
        """One tick of the game."""
        self.narrate()

    def status(self) -> str:
        return "PAUSED" if self.paused else f"SPEED x{self.speed:g}"

    def press(self, button: int) -> None:
        if button in (buttons.START, buttons.DROP, buttons.CHOOSE):
            self.paused = not self.paused
        elif button in (buttons.TURN, buttons.DOWN):
            self.speed = min(max(_SLOWEST, self.speed * (0.5 if button == buttons.DOWN else 2)), _FASTEST)
        elif button == buttons.BACK and self.app.host.quit:
            self.app.host.quit()

    def tick(self) -> None:
        self._owed += 0 if self.paused else self.speed
        while self._owed >= 1:
            self._owed -= 1
            self.advance()


def open_playback(replay: Replay, app: App | None = None) -> Playback:
    try:
        return Playback(replay, app.host.make_well if app else None)
    except ValueError as error:
        raise UserError(f"can't play the replay: {error}") from None


class ReplayShow(Show):
    """Left and Right seek."""

    caption = "REPLAY"

    def __init__(self, app: App, replay: Replay, speed: float = 1) -> None:
        self._replay = replay
        self.playback = open_playback(replay, app)
        super().__init__(app, self.playback.game, speed)

    def advance(self) -> None:
        self.playback.tick()
        self.narrate()

    def status(self) -> str:
        return f"{clock(self.game.ticks)[:-3]} / {clock(self._replay.ticks)[:-3]}  {super().status()}"

    def press(self, button: int) -> None:
        if button == buttons.RIGHT:
            self._seek(self.game.ticks + _SEEK_TICKS)
        elif button == buttons.LEFT:  # a game only runs forwards, so start it again
            earlier = ReplayShow(self.app, self._replay, self.speed)
            earlier.paused = self.paused
            earlier._seek(self.game.ticks - _SEEK_TICKS)
            self.app.show(earlier)
        else:
            super().press(button)

    def _seek(self, ticks: int) -> None:
        while self.game.ticks < ticks and not self.playback.done:
            self.advance()


class BotShow(Show):
    caption = "THE BOT"

    def __init__(self, app: App, bot: Bot, lines: int | None) -> None:
        super().__init__(app, bot.game)
        self._bot, self._lines = bot, lines

    def advance(self) -> None:
        if self._lines is not None and self.game.lines >= self._lines:
            self.game.end(True)
        self._bot.tick()
        self.narrate()
