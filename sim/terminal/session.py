"""The terminal's main loop. Keys act as soon as they arrive, and the app ticks 60 times a second."""

from __future__ import annotations

import os
import signal
import sys
import time
from argparse import Namespace
from collections.abc import Callable
from contextlib import ExitStack

from core.app import buttons, screens
from core.app.screen import Item, Menu
from core.app.screens.demo import Demo
from core.app.screens.pause import Pause
from core.app.screens.play import Play
from core.app.stage import Stage
from core.saves.journal import Store
from core.words import explain, say
from sim.desktop_host import SharedStore
from sim.errors import complain
from sim.files.folders import keys_file, saves_file
from sim.terminal import keymap
from sim.terminal.app import TerminalApp
from sim.terminal.appearance import Appearance
from sim.terminal.console import Console
from sim.terminal.events import Click, Event, FocusLost, Keyboard, Paste
from sim.terminal.fumen_export import FumenExport
from sim.terminal.hint_key import HintKey
from sim.terminal.host import TerminalHost
from sim.terminal.key import Key
from sim.terminal.keyboard import Keys, stand_ins
from sim.terminal.shows import Show
from sim.terminal.window import Window
from sim.views.bindings import DEFAULTS
from sim.views.frame import Frame
from sim.views.hints import is_puzzle, key_names
from sim.views.style import Style

_TICK = 1 / 60
_ANSWER_TICKS = 30  # by now the terminal has said whether it reports key releases
_LONGEST_STALL = 1.0  # seconds; after a longer stall the game pauses, and doesn't race to catch up


def open_session(options: Namespace) -> Session:
    """A session that uses the player's own saves."""
    return Session(options, SharedStore(saves_file()))


class Session:
    """One run of the game in the terminal. Show a screen in `app`, then call `run`.

    Whatever is put on `closing` is closed however the run ends.
    """

    def __init__(self, options: Namespace, store: Store | None = None) -> None:
        self._chosen_keys = keymap.read(keys_file()) if os.path.exists(keys_file()) else dict(DEFAULTS)
        self._bindings = bindings = dict(self._chosen_keys)  # those in use, which the host and the window share
        self.host = host = TerminalHost(store, bindings)
        host.quit = self._stop
        self.app = TerminalApp(host)
        self.closing = ExitStack()
        self._hint_key = HintKey(self.app)
        self.closing.callback(self._hint_key.close)
        self._appearance = Appearance(options, self.app.journal, sys.stdout.encoding)
        host.swaps_turns = lambda: self.app.options.swap
        host.offers[screens.options_menu] = lambda *_: [
            Item(say("keys"), self._show_keys, about=explain("keys-menu")),
            *self._appearance.items(),
        ]
        bar = {
            "button-start": self._start,
            "button-pause": self._pause,
            "button-restart": self._restart,
            "button-view": lambda: self._window.switch_view(),
            "button-quit": self._quit,
        }
        self._window: Window = Window(self.app, options, bindings, bar)
        tools = self.app.practice_tools
        commands = {
            "quit": self._quit,
            "view": self._window.switch_view,
            "practise": self._method("practise", otherwise=tools.go_back),
            "fumen": self._export_fumen,
            "hint": self._method("show_hint", otherwise=self._hint_key.ask),
            "review": self._method("review"),
            "step": self._method("step"),
            "step_back": self._method("step_back"),
            "outline": self._method("switch_outline"),
            "edit": tools.edit,
            "mirror": tools.mirror,
            "redo": tools.redo,
        }
        self._keys = Keys(self.app, bindings, commands)
        self._console = Console()
        self._console.style = self._appearance.styled(self._console.style)
        self._fumen_export = FumenExport(self.app, self._console.copy)
        host.offers[screens.pause_menu] = lambda play: [*tools.pause_items(play), self._fumen_export.item(play.game)]
        host.offers[screens.results_menu] = tools.way_back
        self._frame: Frame | None = None
        self._running = True
        self._suspending = self._resumed = False
        self._ticks = 0
        self._rebind()

    def run(self) -> int:
        self._catch_signals()
        try:
            self._console.take()
            self._loop()
        except (EOFError, OSError):
            pass  # the terminal has gone
        finally:
            with self.closing:
                self.closing.callback(self._console.give_back)
                self.app.close()
        for text in self._fumen_export.texts:
            print(text)
        for warning in self.host.warnings:
            complain(f"warning: {warning}")
        return 0

    def _loop(self) -> None:
        console = self._console
        due = time.perf_counter() + _TICK
        while self._running:
            shown = self._frame
            if (frame := self.next_frame(console.size(), console.style)) is not shown:
                console.show(frame)
            events = console.read(max(0, due - time.perf_counter()))
            if self._suspending or self._resumed:
                self._suspend()
            now = time.perf_counter()
            if now - due > _LONGEST_STALL:
                self._auto_pause()
                due = now
            while due <= now:
                self.tick()
                due += _TICK
            for event in events:
                self.handle(event, now)
            self._keys.settle(now)

    def next_frame(self, size: tuple[int, int], style: Style) -> Frame:
        """The picture to show. It is the last one again if nothing has changed."""
        style, warning = self._appearance.styled(style), self.host.warning_on(self.app.screen)
        if not self._window.fits(size, style):
            self._auto_pause()
        self._frame = self._window.new_frame(size, style, warning, self._appearance.language) or self._frame
        assert self._frame
        return self._frame

    def tick(self) -> None:
        self.app.tick()
        self._ticks += 1
        if self._ticks == _ANSWER_TICKS and sys.platform != "win32":  # there, only the first key tells
            self._warn_of_unseen_keys()
        self._hint_key.tick()
        self._window.hint = self._hint_key.cells

    def handle(self, event: Event, now: float) -> None:
        match event:
            case Key() if self._keys.is_chord(event, "c"):
                self._stop()
            case Key() if self._keys.is_chord(event, "z"):
                self._suspending = hasattr(signal, "SIGTSTP")
            case Key():
                self._keys.handle(event, now)
            case Click(x, y, is_drag, is_right) if self._frame:
                self.app.idle_ticks = 0
                if isinstance(self.app.screen, Demo):
                    self.app.show_title()
                elif cell := self._frame.cell_at(x, y):
                    self.app.practice_tools.click(*cell, is_drag, is_right)
                elif not (is_drag or is_right):
                    self._frame.click(x, y)
            case Paste(text):
                getattr(self.app.screen, "take_paste", self.app.practice_tools.paste)(text)
            case Keyboard(has_releases):
                self._keys.has_releases |= has_releases
            case FocusLost():
                self._keys.release_all()
                if isinstance(self.app.screen, Play):
                    self._auto_pause()
        if self.host.has_releases != self._keys.has_releases:
            self._note_releases()

    def _show_keys(self) -> None:
        from sim.terminal.key_menu import KeyMenu

        def changed() -> None:
            self._rebind()
            self._warn_of_unseen_keys()

        options = self.app.screen
        self.app.show(KeyMenu(self.app, self._chosen_keys, changed, lambda: self.app.show(options)))

    def _rebind(self) -> None:
        self._bindings |= self._chosen_keys | ({} if self._keys.has_releases else stand_ins(self._chosen_keys))
        self._keys.rebind(self._bindings)
        self._window.forget()

    def _warn_of_unseen_keys(self) -> None:
        for action, keys in () if self._keys.has_releases else stand_ins(self._chosen_keys).items():
            unseen, usual = self._chosen_keys[action][0], key_names(self._bindings, action, 1)
            if keys:
                self.host.warn(f"this terminal doesn't report {unseen}, so {action} is on {usual}")
            else:
                self.host.warn(f"this terminal doesn't report {unseen}, so {action} has no key; see OPTIONS, KEYS")

    def _note_releases(self) -> None:
        self.host.note_releases(self._keys.has_releases)
        self._rebind()
        screen = self.app.screen
        if isinstance(screen, Play) and not screen.game.ticks and "taps" in screen.game.setup.settings:
            screen.play_again()  # it was set up before the terminal had answered

    def _catch_signals(self) -> None:
        handlers = dict.fromkeys(("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"), lambda *_: self._stop())
        handlers["SIGTSTP"] = lambda *_: setattr(self, "_suspending", True)
        handlers["SIGCONT"] = lambda *_: setattr(self, "_resumed", True)
        for name, handler in handlers.items():
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), handler)

    def _suspend(self) -> None:
        """Give the terminal back and stop, for Ctrl-Z. After any stop, set the terminal up again."""
        self._auto_pause()
        self._console.give_back()
        if self._suspending:
            os.kill(os.getpid(), signal.SIGSTOP)
        self._suspending = self._resumed = False
        self._console.take()
        self._window.forget()

    def _stop(self) -> None:
        self._running = False

    def _start(self) -> None:
        screen = self.app.screen
        if isinstance(screen, Pause):
            screen.resume()
        elif isinstance(screen, Show):
            screen.paused = False
        elif isinstance(screen, Menu):
            screen.press(buttons.START)

    def _pause(self) -> None:
        self._keys.release_all()
        if isinstance(self.app.screen, Show):
            self.app.screen.paused = True
        elif isinstance(self.app.screen, Play) and not self.app.screen.game.over:  # practice can undo a top-out
            self.app.interrupt()

    def _auto_pause(self) -> None:
        """Pause because the player can't see the game. A puzzle has no pause, and needs none: nothing in it falls."""
        if is_puzzle(self.app.screen):
            self._keys.release_all()
        else:
            self._pause()

    def _restart(self) -> None:
        self.app.press(buttons.RESTART)
        self.app.release(buttons.RESTART)

    def _method(self, name: str, otherwise: Callable[[], None] = lambda: None) -> Callable[[], None]:
        """The action of a key that only some screens have a method for."""
        return lambda: getattr(self.app.screen, name, otherwise)()

    def _export_fumen(self) -> None:
        screen = self.app.screen
        if isinstance(screen, Pause):
            self._fumen_export.show(screen.play.game)
        elif isinstance(screen, Show):
            self._fumen_export.show(screen.game)

    def _quit(self) -> None:
        was_playing = isinstance(self.app.screen, Play)
        if was_playing:
            self._pause()
        screen = self.app.screen
        if isinstance(screen, Pause):
            screen.ask_quit()
        elif isinstance(screen, Stage) and not isinstance(screen, Play):
            screen.press(buttons.BACK)
        elif not was_playing or isinstance(screen, Play):  # a puzzle goes back to its list
            self._stop()
