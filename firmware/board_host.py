"""The board's side of `Host`: storage, seeds, the console, the buzzer and the battery."""

from __future__ import annotations

import gc
import os

from core import catalog
from core.app import screens
from core.app.buttons import HANDHELD_NAMES
from core.app.host import BOARD_REPLAY_BYTES, Host
from core.loader import load
from core.saves.journal import Store
from firmware import ON_BOARD
from firmware.wiring import pin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from busio import UART

    from core.app.app import App
    from core.app.screen import Menu, Screen
    from core.picture.painter import Painter
    from core.replay.encoding import Replay
    from firmware.resident import Resident
    from firmware.wiring import Wiring


_OWN_PUZZLES = "puzzles.txt"
_SHORT_REPLAY_BYTES = 4096  # compaction borrows this much
_CRAMPED_UNDO_DEPTH = 5


def _random_seed() -> int:
    low = os.urandom(4)
    return low[0] | low[1] << 8 | low[2] << 16 | (low[3] & 63) << 24


class BoardHost(Host):
    def __init__(self, wiring: Wiring, store: Store, resident: Resident | None = None) -> None:
        self.is_cramped = resident is not None and resident.is_cramped
        needs_room = self.is_cramped or wiring.display == "st7789"  # for source, or for tiles and colours
        super().__init__(store, _random_seed, _SHORT_REPLAY_BYTES if needs_room else BOARD_REPLAY_BYTES)
        if self.is_cramped:
            self.undo_depth = _CRAMPED_UNDO_DEPTH
        self._wiring = wiring
        self.tone = 0
        self._resident = resident
        self.painter: Painter | None = None
        self.picture_package = ""
        self._of_game: list[str] = []  # the modules that the last game needs, until the title
        self.cable: UART | None = None
        self.missing_buttons = tuple([button for button, key in enumerate(HANDHELD_NAMES) if key not in wiring.pins])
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

    def make_room(self) -> None:
        self.sound(0)
        if self.painter:
            self.painter.close()
        if self.painter or self.is_cramped:  # or else this is the first screen, and there is room
            self._forget()

    def spare_room(self) -> None:
        if self.is_cramped:
            self.make_room()

    def screen_made(self, app: App) -> None:
        self.is_drawing = True
        if not (self._resident and ON_BOARD) or (app.wanted and not self.is_cramped):  # which only leads to another
            return
        game = getattr(app.screen, "game", None)
        if game or app.opened == screens.TITLE:
            self._of_game = ["core.rules." + game.setup.rules] if game else []
            self._of_game += screens.UNTIMED_GAME if game and not catalog.is_timed(game.setup.mode) else ()
        elif app.opened in (screens.INITIALS, screens.RESULTS):
            del self._of_game[1:]
        needs = () if self.is_cramped else screens.SCREENS[app.opened].needs
        self._resident.need(self._of_game + [name.format(self.picture_package) for name in needs])
        if self.is_cramped:
            self.make_room()
        else:  # what only made the screen can go, if drawing it should need the room
            self._resident.forget_the_rest(drawing=True)

    def load_ahead(self) -> bool:
        return self._resident is not None and ON_BOARD and self._resident.load_ahead()

    def screen_changed(self, screen: Screen | None) -> None:
        """It is drawn by now."""
        self.is_drawing = False
        if ON_BOARD:
            import supervisor

            # A computer's write to the drive may restart us only when there is nothing to lose: at the title.
            supervisor.runtime.autoreload = screen is None or getattr(screen, "has_logo", False)
        self._forget()  # and collect now, so that there is no need in play

    def lookout(self, app: App, title: Menu) -> Callable[[], None] | None:
        if "LINK_TX" not in self._wiring.pins:
            return None
        return load("firmware.parts.cable", "PeerDetector")(app, title, self, self._wiring).tick  # type: ignore[no-any-return]

    def own_puzzles(self) -> Iterator[str]:
        try:
            with open(_OWN_PUZZLES) as file:
                yield from file
        except OSError:
            return

    def warn(self, message: str) -> None:
        print("Pocketmino:", message)

    def finished(self, replay: Replay | None, rank: int) -> None:
        if replay:
            for part in replay.line_parts():
                print(part, end="")
            print()
        else:
            self.warn(f"this game outgrew the {len(self.replay_buffer)} bytes kept for its replay")

    def battery(self) -> int | None:
        bars: int | None = load("firmware.parts.battery", "bars")(self._wiring)
        return bars

    def _forget(self) -> None:
        if self._resident and ON_BOARD:
            self._resident.forget_the_rest()
        gc.collect()
