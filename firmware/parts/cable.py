"""Lets the title screen find out whether another handheld is on the link cable."""

from __future__ import annotations

from core.app import screens
from core.app.screen import Item
from core.link import ANSWER, BEACON
from core.words import say
from firmware.clock import ticks_ms

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.app.app import App
    from core.app.screen import Menu
    from core.link.frames import Wire
    from firmware.board_host import BoardHost
    from firmware.wiring import Wiring

_POLL_TICKS = 15
_POLLS_MISSED = 8  # after this many polls with no beacon, the other handheld has gone


class PeerDetector:
    """Sends beacons and listens for others'. While it hears one, LINK is the first item of the title's menu."""

    def __init__(self, app: App, title: Menu, host: BoardHost, wiring: Wiring) -> None:
        self._app, self._title = app, title
        self._ticks = self._polls_left = 0
        self._sent = ANSWER  # so the first poll ignores every beacon that has waited in the buffer, ours too
        if not host.cable:
            from firmware.parts.cable_port import open_port

            host.cable = open_port(host, wiring)
        self._cable = host.cable

    def tick(self) -> None:
        cable = self._cable
        if cable and not self._ticks:
            was_offered = self._polls_left > 0
            # A beacon contains ANSWER too. The number after ours tells its echo from another board's beacon.
            heard = cable.in_waiting and ANSWER in (cable.read(cable.in_waiting) or b"").replace(self._sent, b"")
            self._polls_left = _POLLS_MISSED if heard else max(0, self._polls_left - 1)
            self._sent = BEACON + b"%d" % self._random_number()
            cable.write(self._sent)
            if was_offered != (self._polls_left > 0):
                self._offer(cable, not was_offered)
        self._ticks = (self._ticks + 1) % _POLL_TICKS

    def _random_number(self) -> int:
        return self._app.host.new_seed() ^ ticks_ms()  # two emulated boards have the same seeds

    def _offer(self, cable: Wire, offered: bool) -> None:
        app, title = self._app, self._title

        def link() -> None:
            from core.link.connection import Connection

            app.open(screens.link_lobby, Connection(cable, self._random_number()), None, True)

        title.items = [Item(say("link"), link)] + list(title.items) if offered else title.items[1:]
        if title.cursor:  # if the player has moved the cursor, it stays on the same item
            title.cursor += 1 if offered else -1
        title.version += 1
        app.idle_ticks = 0
