"""The board's side of `Host`: storage, seeds, the console, the buzzer and the battery."""

from __future__ import annotations

import os

from core.app.host import Host
from core.app.screens.title import Title
from core.saves.journal import Store
from firmware import modules
from firmware.wiring.connect import ON_BOARD, pin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.app.screen import Screen
    from core.replay.encoding import Replay
    from firmware.wiring import Wiring


def _random_seed() -> int:
    low = os.urandom(4)
    return low[0] | low[1] << 8 | low[2] << 16 | (low[3] & 63) << 24


class BoardHost(Host):
    def __init__(self, wiring: Wiring, store: Store) -> None:
        super().__init__(store, _random_seed)
        self._wiring = wiring
        self._tone = 0
        self._rules = ""  # of the last game shown
        self._buzzer = None
        if "BUZZER" in wiring.pins:
            from pwmio import PWMOut

            self._buzzer = PWMOut(pin(wiring, "BUZZER"), frequency=440, variable_frequency=True)
        else:
            self.missing_options = ("sound", "music")

    def sound(self, tone: int) -> None:
        if tone != self._tone and self._buzzer:
            self._tone = tone
            if tone:
                self._buzzer.frequency = tone
            self._buzzer.duty_cycle = 0x8000 if tone else 0

    def screen_changed(self, screen: Screen | None) -> None:
        if ON_BOARD:
            import supervisor

            # A computer's write to the drive may restart us only when there is nothing to lose.
            supervisor.runtime.autoreload = screen is None or isinstance(screen, Title)
            game = getattr(screen, "game", None)
            if game:
                self._rules = game.setup.rules
                modules.forget_all_but(self._rules, game.setup.mode)
            elif isinstance(screen, Title):
                modules.forget_all_but(self._rules)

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
        from firmware.parts.battery import bars

        return bars(self._wiring)
