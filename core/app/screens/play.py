"""The screen on which a person plays."""

from __future__ import annotations

from core import controls
from core.app import buttons
from core.app.jukebox import Jukebox
from core.app.stage import Stage
from core.catalog import Setup
from core.game import Game
from core.recorder import Recorder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.app.app import App
    from core.saves.scores import Result

_BEAT_TICKS = 17  # of the countdown
_ENDING_TICKS = 75  # in which a late press chooses nothing
_BOTH_TURNS = 1 << buttons.A | 1 << buttons.B  # held together they pause, for builds with no Start
_BOTH_TURNS_TICKS = 20
_NOTHING, _PAUSE = -1, -2
_UP_CONTROLS = (controls.HARD, controls.CW, controls.HALF, controls.HOLD, _NOTHING)


def new_game(app: App, rules: str, mode: str, level: int | None, seed: int | None) -> Play:
    options, ticket = app.options, app.host.new_seed()
    setup = Setup(rules, mode, level, ticket if seed is None else seed, (options.delay, options.rate, options.soft))
    game = Game(setup, app.host.make_well)
    game.begin()
    play = Play(app, Recorder(game, app.host.replay_buffer), ticket, seed)
    play.hurried = True  # a new game can do with less of a countdown; one that goes on can't
    return play


class Play(Stage):
    """`ticket` tells this game from others in the saves. `chosen_seed` is dealt again on a restart."""

    def __init__(self, app: App, recorder: Recorder, ticket: int, chosen_seed: int | None = None) -> None:
        super().__init__(app, recorder.game)
        self.recorder, self.ticket, self.chosen_seed = recorder, ticket, chosen_seed
        self.outcome: tuple[Result, int] | None = None  # with its rank, once it is saved
        self._jukebox = Jukebox(app.options)
        a, b = (controls.CCW, controls.CW) if app.options.swap else (controls.CW, controls.CCW)
        # In the order of core.app.buttons.
        self._controls = (
            controls.LEFT, controls.RIGHT, controls.SOFT, _UP_CONTROLS[app.options.up], a, b, controls.HOLD, _PAUSE,
            controls.HARD, controls.CW, controls.HALF, _NOTHING, _PAUSE,
        )  # fmt: skip
        self._ending_ticks = self._both_turns_ticks = 0
        self.count_in()

    def count_in(self) -> None:
        self._countdown_ticks = 3 * _BEAT_TICKS
        self.countdown = 3

    def press(self, button: int) -> None:
        control = self._controls[button]
        if control >= 0:
            if not self.countdown:
                self.recorder.press(control)
        elif control == _PAUSE and not self.game.over:
            self.interrupt()

    def release(self, button: int) -> None:
        if button <= buttons.DOWN:
            self.recorder.release(self._controls[button])

    def tick(self) -> None:
        game = self.game
        if self.countdown:
            self._count_down()
            return
        game.tick()
        self.narrate()
        self.tone = self._jukebox.tick(game)
        if game.over:
            self._wind_up()
        elif self.app.held & _BOTH_TURNS != _BOTH_TURNS:
            self._both_turns_ticks = 0
        else:
            self._both_turns_ticks += 1
            if self._both_turns_ticks == _BOTH_TURNS_TICKS:
                self.interrupt()

    def interrupt(self) -> None:
        if self.game.over:
            self.finish()
        else:
            from core.app.screens.pause import pause

            pause(self)

    def finish(self) -> tuple[Result, int]:
        """Save the result, once. Returns it and its rank."""
        if not self.outcome:
            from core.replay.encoding import from_recorder
            from core.saves import progress

            self.outcome = progress.finish(self.app.journal, self.game, self.ticket)
            self.app.host.finished(None if self.recorder.outgrown() else from_recorder(self.recorder), self.outcome[1])
        return self.outcome

    def play_again(self) -> None:
        setup = self.game.setup
        self.app.play(setup.rules, setup.mode, setup.level, self.chosen_seed)

    def _count_down(self) -> None:
        self._countdown_ticks -= 1
        self.countdown = (self._countdown_ticks + _BEAT_TICKS - 1) // _BEAT_TICKS
        self.tone = 660 if self.app.options.sound and self._countdown_ticks % _BEAT_TICKS > 13 else 0
        if not self.countdown:
            self.hurried = False
            for button in range(buttons.DOWN + 1):
                if self.app.held >> button & 1:
                    self.press(button)

    def _wind_up(self) -> None:
        self.finish()
        self._ending_ticks += 1
        if self._ending_ticks == _ENDING_TICKS:
            from core.app.screens.results import show_results

            show_results(self)
