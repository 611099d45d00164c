"""The app: the current screen, the saves, and whether anyone is there."""

from __future__ import annotations

from core.app.screens.title import Title
from core.saves.journal import Journal
from core.saves.options import Options

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.app.host import Host
    from core.app.screen import Screen

AWAKE, DIM, ASLEEP = 0, 1, 2
DIM_TICKS = 30 * 60
SLEEP_TICKS = 60 * 60


class App:
    """`press`, `release` and `tick` drive it, with the buttons of `core.app.buttons`."""

    def __init__(self, host: Host) -> None:
        self.host = host
        self.journal = Journal(host.store, host.warn)
        self.journal.tidy()
        self.options = Options(self.journal)
        self.held = 0  # a bit for each button
        self.idle_ticks = 0
        self.power = AWAKE
        self.screen: Screen = Title(self)

    def show(self, screen: Screen) -> None:
        self.screen = screen

    def show_title(self) -> None:
        self.journal.refresh()
        self.screen = Title(self)

    def play(self, rules: str, mode: str, level: int | None = None, seed: int | None = None) -> None:
        # Screens are imported when first shown: a board spends 18 ms compiling each kB.
        from core.app.screens.play import new_game

        self.screen = new_game(self, rules, mode, level, seed)

    def press(self, button: int) -> None:
        asleep = self.power == ASLEEP
        self.idle_ticks = 0
        self.power = AWAKE
        if not asleep:
            self.held |= 1 << button
            self.screen.press(button)

    def release(self, button: int) -> None:
        self.held &= ~(1 << button)
        self.screen.release(button)

    def tick(self) -> None:
        if self.screen.restful:
            if self.power == ASLEEP:
                return
            self._rest()
        self.screen.tick()

    def interrupt(self) -> None:
        """Let go of every button, pause any game and save."""
        self.held = 0
        self.screen.interrupt()
        self.options.save()

    def _rest(self) -> None:
        self.idle_ticks += 1
        if self.idle_ticks >= DIM_TICKS and self.host.sleeps:
            self.power = DIM if self.idle_ticks < SLEEP_TICKS else ASLEEP
            if self.power == ASLEEP:
                self.interrupt()
                self.journal.tidy()
