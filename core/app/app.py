"""The app: the current screen, the saves, and whether anyone is there."""

from __future__ import annotations

from core.app import screens
from core.app.screen import Screen
from core.catalog import Setup
from core.loader import load
from core.saves.journal import Journal
from core.saves.options import Options

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from core.app.host import Host

AWAKE, DIM, ASLEEP = 0, 1, 2
DIM_TICKS = 30 * 60
SLEEP_TICKS = 60 * 60


class App:
    """`press`, `release` and `tick` drive it, with the buttons of `core.app.buttons`."""

    def __init__(self, host: Host) -> None:
        self.host = host
        self.journal = Journal(host.store, host.warn, host.replay_buffer)
        self.options = Options(self.journal)
        self.held = 0  # a bit for each button
        self.idle_ticks = 0
        self.power = AWAKE
        self.screen = Screen()
        self.screens_shown = 0
        self.opened = screens.TITLE  # the id that was opened last
        self.opens_in_press = True  # or else whoever calls `press` calls `open_wanted`, from a shallower stack
        self._in_screen = False  # whether a screen's own code is running
        self.wanted: tuple[int, tuple[object, ...]] | None = None
        self._then: Callable[[Screen], None] | None = None
        self.show_title()

    def open(self, screen: int, *arguments: object) -> None:
        """By its id in `core.app.screens`.

        When a screen asks, this waits until it has returned: a board has no room for both it and the next.
        """
        self.wanted = (screen, arguments)
        if not self._in_screen:
            self.open_wanted()

    def opener(self, screen: int, *arguments: object) -> Callable[[], None]:
        return lambda: self.open(screen, *arguments)

    def then(self, action: Callable[[Screen], None]) -> None:
        """Do this to the screen that was just asked for, once it is open."""
        if self.wanted:
            self._then = action
        else:
            action(self.screen)

    def show(self, screen: Screen) -> None:
        """A screen that is made already."""
        self.screen = screen
        self.screens_shown += 1

    def show_title(self) -> None:
        self.open(screens.TITLE)

    def go_back(self, screen: Screen | None) -> None:
        if screen:
            self.show(screen)
        else:
            self.show_title()

    def tell(self, title: str, lines: Sequence[str]) -> None:
        self.open(screens.NOTICE, title, lines)

    def play(self, rules: str, mode: str, level: int | None = None, seed: int | None = None) -> None:
        Setup(rules, mode, level)  # if there is no such game, say so while the present screen still stands
        self.open(screens.PLAY, rules, mode, level, seed)

    def press(self, button: int) -> None:
        asleep = self.power == ASLEEP
        self.idle_ticks = 0
        self.power = AWAKE
        if asleep:
            return
        self.held |= 1 << button
        if not self.wanted:
            self._in_screen = True
            try:
                self.screen.press(button)
            finally:
                self._in_screen = False
            if self.wanted and self.opens_in_press:
                self.open_wanted()

    def release(self, button: int) -> None:
        self.held &= ~(1 << button)
        self.screen.release(button)

    def tick(self) -> None:
        if self.journal.needs_compaction and not self.host.is_drawing:
            self.journal.settle(self.host.make_room)
            self.show(self.screen)  # the clock stops for an erase: a screen that is shown owes no ticks
        if self.screen.restful:
            if self.power == ASLEEP:
                return
            self._rest()
        self._in_screen = True
        try:
            self.screen.tick()
        finally:
            self._in_screen = False
        if self.wanted:
            self.open_wanted()

    def interrupt(self) -> None:
        """Let go of every button, pause any game and save."""
        self.held = 0
        self.screen.interrupt()
        self.options.save()

    def keep(self) -> None:
        """Save what there is, for a body that is about to stop."""
        self.screen.keep()
        self.options.save()
        self.journal.settle()

    def dim(self) -> None:
        self.idle_ticks = DIM_TICKS

    def open_wanted(self) -> None:
        self.show(Screen())
        self.host.make_room()
        while self.wanted:
            self._make_wanted()
            self.host.screen_made(self)
        then, self._then = self._then, None
        if then:
            then(self.screen)

    def _make_wanted(self) -> None:
        """A screen may ask for another while it is being made."""
        assert self.wanted
        (screen, arguments), self.wanted = self.wanted, None
        entry, self.opened = screens.SCREENS[screen], screen
        self._in_screen = True
        try:
            self.show(load(screens.FOLDER + entry.file, entry.maker)(self, *arguments))
        finally:
            self._in_screen = False

    def _rest(self) -> None:
        self.idle_ticks += 1
        if self.idle_ticks >= DIM_TICKS and self.host.sleeps:
            self.power = DIM if self.idle_ticks < SLEEP_TICKS else ASLEEP
            if self.power == ASLEEP:
                self.interrupt()
                self.journal.tidy()
