"""The main loop: buttons first, then a tick if one is due, then a little drawing, and otherwise sleep."""

from __future__ import annotations

import gc

from core.app.app import ASLEEP, AWAKE
from core.picture.painter import Painter
from firmware.clock import WRAP_MASK, ticks_ms
from firmware.parts import OFF

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.app.app import App
    from core.picture.surface import Surface
    from firmware.board_host import BoardHost
    from firmware.parts import AnyDisplay
    from firmware.parts.buttons import Buttons
    from firmware.parts.buttons_polled import PolledButtons

_TICK = 50  # time is kept in thirds of a millisecond, so that 60 Hz is exact
_MOST_OWED = 50 * _TICK  # after a longer stall, the game doesn't race to catch up
_PING_TICKS = 2
_RECONNECT_TICKS = 15
# A press waits half a nap on average, but each waking costs power: short naps are for a second after each press.
# From CircuitPython 10 on, a nap also spins through its last half millisecond or so.
_SHORT_NAP, _LONG_NAP = 0.001, 0.003
_ALERT_TICKS = 60


class Loop:
    """Runs the app at 60 ticks a second, and answers presses between the ticks."""

    def __init__(
        self, app: App, host: BoardHost, canvas: Surface, display: AnyDisplay, buttons: Buttons | PolledButtons
    ) -> None:
        self._app, self._host, self._canvas, self._display, self._buttons = app, host, canvas, display, buttons
        app.opens_in_press = False  # a board's stack is only some twenty calls deep
        self.painter = Painter(app, canvas)
        self._then = ticks_ms()
        self._owed = self._ticks = 0
        self._drawing = True
        self._littered = self._loading = self._screen_is_new = False
        self._screens_shown = 0
        self._alert_ticks = 0

    def run(self) -> None:
        while True:
            self.step()

    def step(self) -> None:
        answered = self._buttons.poll()
        if answered:
            if self._app.next_screen:
                self._app.open_next()
            self._drawing = self.painter.paint()
            self._littered = self._app.screen.restful
            self._alert_ticks = _ALERT_TICKS
        now = ticks_ms()
        self._owed += ((now - self._then) & WRAP_MASK) * 3
        self._then = now
        if self._owed >= _TICK:
            self._owed = min(self._owed, _MOST_OWED) - _TICK
            self._app.tick()
            # A press that came during a long tick is drawn before anything that the tick changed.
            if self._buttons.poll():
                self._alert_ticks = _ALERT_TICKS
                if self._app.next_screen:
                    self._app.open_next()
            self._drawing = self.painter.paint()
            self._look_after_parts()
        elif self._drawing:
            if not answered:  # one pass of drawing between two looks at the buttons
                self._drawing = self.painter.paint()
        elif self._littered and not answered:  # a menu's garbage would scatter what is loaded next over the heap
            self._littered = False
            gc.collect()
        elif self._loading:
            self._loading = self._littered = self._app.screen.restful and self._host.preload()
        elif self._app.power == ASLEEP:
            self._buttons.wait(now, 1000, 0.05)
            self._then = ticks_ms()
            self._owed = _TICK
        else:
            ms = (_TICK + 2 - self._owed) // 3
            if self._app.screen.restful:  # a menu that is left alone can wait for the tick
                self._buttons.wait(now, ms, _LONG_NAP if self._alert_ticks else ms / 1000)
            else:
                self._buttons.wait(now, ms, _SHORT_NAP if self._alert_ticks else _LONG_NAP)

    def _look_after_parts(self) -> None:
        app, display = self._app, self._display
        if app.screen.tone != self._host.tone:
            self._host.sound(app.screen.tone)
        if app.screens_shown != self._screens_shown:
            self._screens_shown, self._screen_is_new = app.screens_shown, True
            self._loading = False
            self._owed, self._then = 0, ticks_ms()  # the time that it took to open isn't the game's
        elif self._screen_is_new and not self._canvas.unsent:
            self._screen_is_new = False
            self._host.screen_changed(app.screen)
            self._loading = app.screen.restful
            self._owed, self._then = 0, ticks_ms()
        if self._alert_ticks:
            self._alert_ticks -= 1
        self._ticks = (self._ticks + 1) % (_PING_TICKS * _RECONNECT_TICKS)
        light = app.options.brightness if app.power == AWAKE else OFF if app.power == ASLEEP else 0
        if not display.connected:
            app.interrupt()
            if self._ticks % _RECONNECT_TICKS == 0:
                if display.connect():
                    self._canvas.touch(0, 0, self._canvas.width, self._canvas.height)
                self._host.blink(not display.connected)
        elif light != display.light:
            if not self._canvas.unsent:
                display.set_light(light)
        elif self._ticks % _PING_TICKS == 0:
            display.ping()
