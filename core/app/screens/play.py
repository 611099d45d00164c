"""The screen on which a person plays."""

from __future__ import annotations

from core import catalog, controls
from core.app import button_map, buttons, screens
from core.app.stage import Stage
from core.game import Game
from core.recorder import Recorder
from core.saves.autosave import Autosave

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.app.app import App
    from core.app.jukebox import Jukebox
    from core.app.screen import Screen
    from core.saves.result import Result

_BEAT_TICKS, _SHORT_BEAT_TICKS = 17, 8  # the length of each step of the countdown
_BEEP_TICKS, _BEEP_HERTZ = 3, 660
_ENDING_TICKS = 75  # the wait before the results, so that a late press chooses nothing there
_BOTH_TURNS = 1 << buttons.A | 1 << buttons.B  # held together they pause, for builds with no Start
_SIDEWAYS = 1 << buttons.LEFT | 1 << buttons.RIGHT
_HOLD = 1 << buttons.HOLD  # held, it undoes; with Start, it restarts
_LONG_PRESS_TICKS = 20


def new_game(app: App, rules: str, mode: str, level: int | None, seed: int | None) -> Play:
    from core.app.choices import chosen_settings  # not at the top, where it would stay in memory during play

    ticket = app.host.new_seed()
    handling, settings = app.options.handling(), chosen_settings(app, mode)
    game = Game(
        catalog.Setup(rules, mode, level, ticket if seed is None else seed, handling, settings), app.host.make_well
    )
    game.begin()
    return Play(app, Recorder(game, app.host.replay_buffer), ticket, seed)


class Play(Stage):
    """Turns buttons into a game's controls, and handles the countdown, the pause and the end.

    `ticket` is this game's id in the saves. A restart uses `chosen_seed` again, if there is one.
    """

    steered = can_be_kept = True

    def __init__(self, app: App, recorder: Recorder, ticket: int, chosen_seed: int | None = None) -> None:
        super().__init__(app, recorder.game)
        self.autosave = Autosave(app, recorder, ticket, chosen_seed, self.can_be_kept)
        self.recorder, self.ticket, self.chosen_seed = recorder, self.autosave.ticket, chosen_seed
        self.outcome: tuple[Result, int] | None = None  # with its rank, once it is saved
        setup = self.game.setup
        self.again = app.opener(screens.new_game, setup.rules, setup.mode, setup.level, chosen_seed)
        self._jukebox: Jukebox | None = None
        self._pace = None
        if not app.host.low_memory:  # such a host asks for it later, when the view has been compiled
            self.load_sounds()
        if self.game.mode.splits:
            from core.app.pace import Pace

            self._pace = Pace(self)
        self._ending_ticks = self._long_ticks = 0
        self.count_in()

    def load_sounds(self) -> None:
        if not self._jukebox and not self.app.host.is_mute:
            from core.app.jukebox import Jukebox

            self._jukebox = Jukebox(self.app.options)

    def count_in(self, short: bool = False) -> None:
        self._does = button_map.button_map(self.app.options)  # the options may have changed in the pause
        self._beat_ticks = _SHORT_BEAT_TICKS if short or not self.game.mode.has_gravity else _BEAT_TICKS
        self._countdown_ticks = 3 * self._beat_ticks
        self._charge_ticks = 0
        self.countdown = 3

    def press(self, button: int) -> None:
        action = self._does[button]
        if action >= 0:
            if not self.countdown:
                self.recorder.press(action)
        elif action == button_map.UNDO:
            self.undo()
        elif action == button_map.RESTART or (action == button_map.PAUSE and self.app.held & _HOLD):
            self._restart_or_pause()
        elif action == button_map.PAUSE and not self.game.over:
            self.interrupt()
        elif action == button_map.PAUSE:
            self.leave_ended()

    def release(self, button: int) -> None:
        if button <= buttons.DOWN:
            self.recorder.release(self._does[button])

    def tick(self) -> None:
        game = self.game
        if self.autosave.tick():
            self.app.skip_elapsed_time()
        if self.countdown:
            self._count_down()
            return
        game.tick()
        self.narrate()
        self.tone = self._jukebox.tick(game) if self._jukebox else 0
        if self._pace:
            self._pace.tick()
        if game.over and not game.mode.can_undo():
            self.wind_up()
        elif self.app.held >> buttons.A:
            self._watch_long_presses()
        else:
            self._long_ticks = 0

    def interrupt(self) -> None:
        if self.game.over:
            self.finish()
            return
        if self.app.host.low_memory:  # saving needs the room, and such a host asks for the sounds with each new view
            self._jukebox = None
        self.app.open(screens.pause_menu, self)  # which saves the game, from a shallower stack than a press has

    def keep(self) -> None:
        if self.game.over:
            self.finish()
        else:
            self.recorder.release_all()
            self.autosave.keep()

    def finish(self) -> tuple[Result, int]:
        """Save the result, once. Returns it and its rank."""
        if not self.outcome:
            self.app.host.before_loading()
            try:
                self.autosave.finish()
            except MemoryError:
                pass  # memory is freed after this block, when the traceback no longer holds any
            if not self.autosave.outcome:
                self.app.host.free_memory()
            self.outcome = self.autosave.finish()  # this does nothing if the first try got through
        return self.outcome

    def undo(self) -> None:
        if self.game.mode.can_undo() and not self.outcome:
            self.recorder.signal(controls.UNDO)

    def restart(self) -> None:
        self.autosave.is_restarted = True
        self.finish()
        self.play_again()
        self.app.then(_shorten_countdown)

    def play_again(self) -> None:
        self.again()

    def leave_ended(self) -> None:
        """Open the results when Start is pressed after the end. Only a game that could be undone waits for that."""
        if self.game.mode.can_undo():
            self.show_results()

    def show_results(self) -> None:
        self.app.open(screens.results_menu, self)

    def wind_up(self) -> None:
        """Called each tick after the game's end, until the results open."""
        self.finish()
        self._ending_ticks += 1
        if self._ending_ticks == _ENDING_TICKS:
            self.show_results()

    def _restart_or_pause(self) -> None:
        if self.game.over or catalog.restarts_at_once(self.game.setup):
            self.restart()
        else:
            self.interrupt()
            self.app.then(_ask_to_restart)

    def _watch_long_presses(self) -> None:
        held = self.app.held
        pausing = held & _BOTH_TURNS == _BOTH_TURNS
        self._long_ticks = self._long_ticks + 1 if pausing or held & _HOLD else 0
        if self._long_ticks == _LONG_PRESS_TICKS:
            self._long_ticks = 0
            if not pausing:
                self.undo()
            elif self.game.over:
                self.show_results()
            else:
                self.interrupt()

    def _count_down(self) -> None:
        app, beat = self.app, self._beat_ticks
        self._countdown_ticks -= 1
        self.countdown = (self._countdown_ticks + beat - 1) // beat
        self.tone = _BEEP_HERTZ if app.options.sound and self._countdown_ticks % beat >= beat - _BEEP_TICKS else 0
        self._charge_ticks = self._charge_ticks + 1 if app.held & _SIDEWAYS else 0
        if not self.countdown:
            for button in range(buttons.DOWN + 1):
                if app.held >> button & 1:
                    self.press(button)
            if self._charge_ticks and self._charge_ticks >= self.game.controls.delay:
                self.recorder.signal(controls.CHARGE)


def _shorten_countdown(screen: Screen) -> None:
    if isinstance(screen, Play) and screen.countdown:
        screen.count_in(short=True)


def _ask_to_restart(pause: Screen) -> None:
    pause.press(buttons.RESTART)
