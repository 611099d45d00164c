"""The desktop's screens on which a game plays itself: a replay, and the bot."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from core.app import buttons, screens
from core.app.app import App
from core.app.choices import chosen_settings
from core.app.figures import clock
from core.app.stage import Stage
from core.game import Game
from core.position import Position
from core.replay.encoding import Replay
from core.replay.playback import Playback
from core.words import say
from sim.errors import UserError
from sim.views.hints import HasKeyHints, KeyUse
from sim.views.language import ENGLISH, Language

if TYPE_CHECKING:
    from core.bot.player import Bot
    from sim.bots.player import Player

_SEEK_TICKS = 5 * 60
_SLOWEST, _FASTEST = 0.25, 64


class Show(Stage, HasKeyHints):
    """A screen on which a game is watched, with keys to pause and to change its speed.

    Back calls `leave`, or quits the program if there is none.
    """

    key_uses: tuple[KeyUse, ...] = (
        KeyUse("drop pause", "hint-pause"),
        KeyUse("up down", "hint-speed"),
        KeyUse("view", "hint-view"),
        KeyUse("quit", "hint-quit"),
    )

    def __init__(self, app: App, game: Game, speed: float = 1, leave: Callable[[], None] | None = None) -> None:
        super().__init__(app, game)
        self.speed, self.paused, self.leave = speed, False, leave
        self._ticks_due = 0.0

    def advance(self) -> None:
        """Play one tick of the game."""
        self.narrate()

    def position(self) -> Game:
        """The game, after any seek that is still to be made."""
        return self.game

    def status(self, language: Language = ENGLISH) -> str:
        return language.say("paused") if self.paused else language.say("speed-at", f"{self.speed:g}")

    def press(self, button: int) -> None:
        if button in (buttons.START, buttons.DROP, buttons.CHOOSE):
            self.paused = not self.paused
        elif button in (buttons.TURN, buttons.DOWN):
            self.speed = min(max(_SLOWEST, self.speed * (0.5 if button == buttons.DOWN else 2)), _FASTEST)
        elif button == buttons.BACK and (leave := self.leave or self.app.host.quit):
            leave()

    def tick(self) -> None:
        self._ticks_due += 0 if self.paused else self.speed
        while self._ticks_due >= 1:
            self._ticks_due -= 1
            self.advance()


def open_playback(replay: Replay, app: App | None = None) -> Playback:
    try:
        return Playback(replay, app.host.make_well if app else None)
    except ValueError as error:
        raise UserError(f"can't play the replay: {error}") from None


class ReplayShow(Show):
    """The replay viewer. Left and Right seek, and Restart goes to the start."""

    key_uses = (
        KeyUse("drop pause", "hint-pause"),
        KeyUse("left right", "hint-seek"),
        KeyUse("up down", "hint-speed"),
        KeyUse("practise", "hint-practise"),
        KeyUse("back", "hint-back"),
        KeyUse("fumen", "hint-fumen"),
        KeyUse("restart", "hint-again"),
        KeyUse("view", "hint-view"),
    )

    def __init__(self, app: App, replay: Replay, speed: float = 1, leave: Callable[[], None] | None = None) -> None:
        self._replay = replay
        self.playback = open_playback(replay, app)
        super().__init__(app, self.playback.game, speed, leave)
        self.caption = say("replay")
        self._seek_target: int | None = None  # made at the next tick, since a held key repeats faster than a seek

    def advance(self) -> None:
        self.playback.tick()
        self.narrate()

    def status(self, language: Language = ENGLISH) -> str:
        return f"{clock(self.game.ticks)[:-3]} / {clock(self._replay.ticks)[:-3]}  {super().status(language)}"

    def press(self, button: int) -> None:
        if button in (buttons.LEFT, buttons.RIGHT):
            start = self.game.ticks if self._seek_target is None else self._seek_target
            step = _SEEK_TICKS if button == buttons.RIGHT else -_SEEK_TICKS
            self._seek_target = min(
                max(0, start + step), self._replay.ticks + 1
            )  # the last presses follow the last tick
        elif button == buttons.RESTART:
            self._seek_target = 0
        else:
            super().press(button)

    def tick(self) -> None:
        self._seek()
        super().tick()

    def position(self) -> Game:
        self._seek()
        return self.game

    def practise(self) -> None:
        app = self.app
        position = Position.to_practise(self.position(), chosen_settings(app, "practice"), app.options.handling())
        app.open(screens.practice_game, position)

    def _seek(self) -> None:
        ticks, self._seek_target = self._seek_target, None
        if ticks is None:
            return
        if ticks < self.game.ticks:  # a game only runs forwards, so start it again
            self.playback = open_playback(self._replay, self.app)
            Stage.__init__(self, self.app, self.playback.game)
            self.app.show(self)
        while self.game.ticks < ticks and not self.playback.done:
            self.advance()


class BotShow(Show):
    """The screen on which any bot is watched, until it has cleared `lines` if that is given."""

    def __init__(self, app: App, bot: Bot | Player, lines: int | None) -> None:
        super().__init__(app, bot.game)
        self.caption = say("the-bot")
        self._bot, self._lines = bot, lines

    def advance(self) -> None:
        if self._lines is not None and self.game.lines >= self._lines:
            self.game.end(True)
        self._bot.tick()
        self.narrate()
