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

    def status(self, language: Language = ENGLISH) -> str:
        return language.say("paused") if self.paused else language.say("speed-at", f"{self.speed:g}")

    def press(self, button: int) -> None:
        if button in (buttons.START, buttons.DROP, buttons.CHOOSE):
            self.paused = not self.paused
        elif button in (buttons.TURN, buttons.DOWN):
            self.speed = min(max(_SLOWEST, self.speed * (0.5 if button == buttons.DOWN else 2)), _FASTEST)
        elif button == buttons.BACK:
            self.back()

    def back(self) -> None:
        if leave := self.leave or self.app.host.quit:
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
    """The replay viewer. Left and Right seek, two keys step by piece, and Restart goes to the start."""

    key_uses: tuple[KeyUse, ...] = (
        KeyUse("drop pause", "hint-pause"),
        KeyUse("step_back step", "hint-step"),
        KeyUse("left right", "hint-seek"),
        KeyUse("review", "hint-review"),
        KeyUse("practise", "hint-practise"),
        KeyUse("back", "hint-back"),
        KeyUse("up down", "hint-speed"),
        KeyUse("fumen", "hint-fumen"),
        KeyUse("restart", "hint-again"),
        KeyUse("view", "hint-view"),
    )
    was_practised = False  # if so, the practice offers a way back here

    def __init__(self, app: App, replay: Replay, speed: float = 1, leave: Callable[[], None] | None = None) -> None:
        from sim.coach.timeline import Timeline

        self.replay = _with_own_events(replay)
        self.timeline = Timeline(open_playback(self.replay, app))
        super().__init__(app, self.timeline.game, speed, leave)
        self.caption = say("replay")
        self.first_pieces = self.game.pieces

    @property
    def playback(self) -> Playback:
        return self.timeline.playback

    def advance(self) -> None:
        while not self.timeline.step():
            pass
        self.narrate()

    def narrate(self) -> None:
        self.caption = Stage.ending(self) or say("replay")
        super().narrate()

    def ending(self) -> str:
        """Nothing is written across the last position. The caption says how the game ended."""
        return ""

    def status(self, language: Language = ENGLISH) -> str:
        return f"{clock(self.game.ticks)[:-3]} / {clock(self.replay.ticks)[:-3]}  {super().status(language)}"

    def press(self, button: int) -> None:
        if button in (buttons.LEFT, buttons.RIGHT):
            self.timeline.go_to_tick(self.game.ticks + (_SEEK_TICKS if button == buttons.RIGHT else -_SEEK_TICKS))
            self.moved(pauses=False)
        elif button == buttons.RESTART:
            self.timeline.go_to(0)
            self.moved(pauses=False)
        else:
            super().press(button)

    def step(self) -> None:
        self.timeline.next_piece()
        self.moved()

    def step_back(self) -> None:
        self.timeline.previous_piece()
        self.moved()

    def moved(self, pauses: bool = True) -> None:
        """Show the timeline's new moment, with no message or animation left from the old one."""
        self.paused |= pauses
        Stage.__init__(self, self.app, self.timeline.game)
        self.narrate()
        self.app.show(self)

    def review(self) -> None:
        open_review(self.app, self.replay, self.leave)

    def practise(self) -> None:
        app, self.was_practised, self.paused = self.app, True, True
        position = Position.to_practise(self.game, chosen_settings(app, "practice"), app.options.handling())
        app.open(screens.practice_game, position.setup, position.snapshot)


def open_review(app: App, replay: Replay, leave: Callable[[], None] | None) -> None:
    from sim.terminal.coach.review_show import ReviewShow

    try:
        app.show(ReviewShow(app, replay, leave))
    except (ValueError, UserError) as error:
        app.host.warn(str(error))


def _with_own_events(replay: Replay) -> Replay:
    """The replay of the last game shares the recorder's buffer, which a practice would write over."""
    rival = replay.rival and _with_own_events(replay.rival)
    return Replay(replay.setup, replay.ticks, replay.origin, bytes(replay.events), rival)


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
