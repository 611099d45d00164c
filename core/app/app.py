"""The app: the current screen, the saves, and the idle timer that dims the display."""

from __future__ import annotations

from core.app import screens
from core.app.buttons import UP, B
from core.app.screen import Screen
from core.catalog import Setup
from core.saves.journal import Journal
from core.saves.options import Options

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Concatenate, ParamSpec

    from core.app.host import Host
    from core.app.screens import Maker

    P = ParamSpec("P")

AWAKE, DIM, ASLEEP = 0, 1, 2
DIM_TICKS = 30 * 60
SLEEP_TICKS = 60 * 60


class App:
    """Passes input to the current screen. `press`, `release` and `tick` drive it, with `core.app.buttons`."""

    def __init__(self, host: Host, journal: Journal | None = None) -> None:
        """`journal` is that of the host's store, if it has been opened already."""
        self.host = host
        self.journal = journal or Journal(host.store, host.warn)
        self.journal.workspace = host.replay_buffer
        self.options = Options(self.journal)
        self.held = 0  # a bit for each button
        self.idle_ticks = 0
        self.power = AWAKE
        self.screen = Screen()
        self.screens_shown = 0
        self.opens_in_press = True  # if False, the caller of `press` must call `open_next`, which saves call stack
        self._in_screen = False  # whether a screen's own code is running
        self.next_screen: tuple[Maker, tuple[object, ...]] | None = None  # asked for, and not yet made
        self._then: Callable[[Screen], None] | None = None
        self.has_been_pressed = False
        self._gestures = None
        if UP in host.missing_buttons or B in host.missing_buttons:
            from core.app.gestures import Gestures

            self._gestures = Gestures(self)
        self.show_title()

    def open(self, maker: Callable[Concatenate[App, P], Screen], *arguments: P.args, **_: P.kwargs) -> None:
        """Show the screen that a function of `core.app.screens` makes from these positional arguments.

        When a screen asks, this waits until its code has returned: a board has no room for both it and the next.
        """
        self.next_screen = (maker, arguments)
        if not self._in_screen:
            self.open_next()

    def opener(
        self, maker: Callable[Concatenate[App, P], Screen], *arguments: P.args, **_: P.kwargs
    ) -> Callable[[], None]:
        """A function that calls `open`, for a menu's item."""
        return lambda: self.open(maker, *arguments)  # type: ignore[call-arg]

    def then(self, action: Callable[[Screen], None]) -> None:
        """Do this to the screen that was just asked for, once it is open."""
        if self.next_screen:
            self._then = action
        else:
            action(self.screen)

    def show(self, screen: Screen) -> None:
        """Show a screen that has been made already."""
        self.screen = screen
        self.screens_shown += 1

    def skip_elapsed_time(self) -> None:
        """Slow work, such as erasing flash, has just been done. The game's clock doesn't make up for it."""
        self.screens_shown += 1  # the loop restarts its clock whenever this changes

    def show_title(self) -> None:
        self.open(screens.title_menu)

    def go_back(self, screen: Screen | None) -> None:
        if screen:
            self.show(screen)
        else:
            self.show_title()

    def tell(self, title: str, lines: Sequence[str]) -> None:
        self.open(screens.notice_menu, title, lines)

    def play(self, rules: str, mode: str, level: int | None = None, seed: int | None = None) -> None:
        Setup(rules, mode, level)  # if there is no such game, say so while the present screen still stands
        self.open(screens.new_game, rules, mode, level, seed)

    def press(self, button: int) -> None:
        asleep = self.power == ASLEEP
        self.idle_ticks = 0
        self.power = AWAKE
        self.has_been_pressed = True
        if asleep:
            return
        self.held |= 1 << button
        if self._gestures:
            button = self._gestures.meaning(button)
        if not self.next_screen:
            self._in_screen = True
            try:
                self.screen.press(button)
            finally:
                self._in_screen = False
            if self.next_screen and self.opens_in_press:
                self.open_next()

    def release(self, button: int) -> None:
        self.held &= ~(1 << button)
        self.screen.release(button)

    def tick(self) -> None:
        if self.journal.needs_compaction and not self.host.is_drawing:
            self.host.before_loading()
            self.journal.settle(self.host.free_memory)
            self.skip_elapsed_time()
        if self.screen.restful:
            if self.power == ASLEEP:
                return
            self._rest()
        self._in_screen = True
        try:
            self.screen.tick()
        finally:
            self._in_screen = False
        if self._gestures:
            self._gestures.tick()
        if self.next_screen:
            self.open_next()

    def interrupt(self) -> None:
        """Let go of every button, pause any game and save."""
        self.held = 0
        self.screen.interrupt()
        self.options.save()

    def keep(self) -> None:
        """Save whatever is unsaved, because the program is about to stop."""
        self.screen.keep()
        self.options.save()
        self.journal.settle()

    def dim(self) -> None:
        self.idle_ticks = DIM_TICKS

    def open_next(self) -> None:
        """Close the current screen, and make the one that was asked for. That may ask for another in turn."""
        assert self.next_screen
        self.show(Screen())
        self.host.screen_opening(self.next_screen[0])
        is_short = False
        while self.next_screen:
            asked, self.next_screen = self.next_screen, None
            self._in_screen = True
            try:
                self.show(asked[0](self, *asked[1]))
                is_short = False
            except MemoryError:
                if is_short:  # memory has run out twice
                    raise
                is_short = True
            finally:
                self._in_screen = False
            if is_short:  # only now, when the traceback no longer holds any memory
                self.host.free_memory()
                self.next_screen = asked
            else:
                self.host.screen_made(self)
        then, self._then = self._then, None
        if then:
            then(self.screen)

    def _rest(self) -> None:
        self.idle_ticks += 1
        if self.idle_ticks >= DIM_TICKS and self.host.sleeps:
            self.power = DIM if self.idle_ticks < SLEEP_TICKS else ASLEEP
            if self.power == ASLEEP:
                self.interrupt()
                self.journal.tidy()
