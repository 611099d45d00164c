"""The board's side of `Host`: storage, seeds, the console, the buzzer and the battery."""

from __future__ import annotations

import gc
import os
from time import sleep

from core.app.buttons import HANDHELD_NAMES
from core.app.host import BOARD_REPLAY_BYTES, Host
from core.app.screen import Menu
from core.saves.journal import Store
from core.words import forget_words
from firmware import ON_BOARD
from firmware.parts.storage import warn
from firmware.wiring import pin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from busio import UART

    from core.app.app import App
    from core.app.screen import Screen
    from core.app.screens import Maker
    from core.picture.painter import Painter
    from core.replay.encoding import Replay
    from firmware.module_cache import ModuleCache
    from firmware.wiring import Wiring


_OWN_PUZZLES = "puzzles.txt"
_SHORT_REPLAY_BYTES = 4096  # compaction borrows this much
_REWRITTEN_BY_UPGRADES = "code.py"


def _random_seed() -> int:
    low = os.urandom(4)
    return low[0] | low[1] << 8 | low[2] << 16 | (low[3] & 63) << 24


def _installed_version() -> object:
    """Something that changes when the game is installed or copied anew: the size and time of code.py."""
    try:
        return os.stat(_REWRITTEN_BY_UPGRADES)[6:9] if ON_BOARD else None
    except OSError:
        return None


class BoardHost(Host):
    """The `Host` of a handheld, or of a Raspberry Pi with a display."""

    def __init__(self, wiring: Wiring, store: Store, cache: ModuleCache | None = None) -> None:
        in_colour = wiring.in_colour() and not (cache and cache.has_plenty)  # tiles and colours take room
        super().__init__(
            store, _random_seed, _SHORT_REPLAY_BYTES if in_colour or self.low_memory else BOARD_REPLAY_BYTES
        )
        self._wiring = wiring
        self.tone = 0
        self._cache = cache
        self.painter: Painter | None = None
        self._version = _installed_version()
        self.cable: UART | None = None
        self.missing_buttons = tuple([button for button, key in enumerate(HANDHELD_NAMES) if key not in wiring.pins])
        self.set_up = self._ask_for_wizard if ON_BOARD else None
        self._buzzer = None
        if "BUZZER" in wiring.pins:
            from pwmio import PWMOut

            self._buzzer = PWMOut(pin(wiring, "BUZZER"), frequency=440, variable_frequency=True)
        else:
            self.is_mute, self.missing_options = True, ("sound", "music")

    def sound(self, tone: int) -> None:
        is_new, self.tone = tone != self.tone, tone
        if is_new and self._buzzer:
            if tone:
                self._buzzer.frequency = tone
            self._buzzer.duty_cycle = 0x8000 if tone else 0

    def screen_opening(self, maker: Maker) -> None:
        self._restart_if_upgraded()
        self._close_view()
        if self._cache and not self._cache.has_plenty:
            self._cache.screen_opening(maker)
            if self.painter or self.low_memory:  # the first screen has room without
                gc.collect()

    def screen_made(self, app: App) -> None:
        self.is_drawing = True
        if self._cache and not app.next_screen:
            self._cache.screen_made(app.screen)

    def screen_changed(self, screen: Screen | None) -> None:
        """The new screen has been drawn. None means that the game is stopping."""
        self.is_drawing = False
        if ON_BOARD:
            import supervisor

            # A computer's write to the drive may restart us only when there is nothing to lose: at the title.
            supervisor.runtime.autoreload = screen is None or (isinstance(screen, Menu) and screen.has_logo)
        if self._cache:
            self._cache.screen_drawn(screen)

    def preload(self) -> bool:
        """Use an idle moment to load a module. Returns False once there is none to load."""
        return self._cache is not None and self._cache.preload()

    def before_loading(self) -> None:
        self._restart_if_upgraded()

    def free_memory(self) -> None:
        self._close_view()
        forget_words()
        if self._cache:
            self._cache.unload_all_but(())
        gc.collect()
        self._restart_if_upgraded()

    def _ask_for_wizard(self, app: App) -> Screen:
        from firmware.wiring.ask_for_wizard import AskForWizard

        return AskForWizard(app)

    def peer_detector(self, app: App, title: Menu) -> Callable[[], None] | None:
        if "LINK_TX" not in self._wiring.pins:
            return None
        from firmware.parts.cable import PeerDetector

        return PeerDetector(app, title, self, self._wiring).tick

    def own_puzzles(self) -> Iterator[str]:
        try:
            with open(_OWN_PUZZLES) as file:
                yield from file
        except OSError:
            return

    def warn(self, message: str) -> None:
        warn(message)

    def finished(self, replay: Replay | None, rank: int) -> None:
        if replay:
            for part in replay.line_parts():
                print(part, end="")
            print()
        else:
            self.warn(f"this game outgrew the {len(self.replay_buffer)} bytes kept for its replay")

    def blink(self, goes_on: bool) -> None:
        """The LED blinks while the display doesn't answer."""
        from firmware.parts.status_led import blink

        blink(self._wiring, goes_on)

    def battery(self) -> int | None:
        from firmware.parts.battery import bars

        return bars(self._wiring)

    def _close_view(self) -> None:
        self.sound(0)
        if self.painter:
            self.painter.close()

    def _restart_if_upgraded(self) -> None:
        """Away from the title, CircuitPython's own restart is turned off. But old code must not load new modules."""
        if self._version != _installed_version():
            import supervisor

            self.warn("the files have been replaced, so it restarts")
            supervisor.runtime.autoreload = True
            supervisor.reload()
            sleep(1)  # in which the restart comes
