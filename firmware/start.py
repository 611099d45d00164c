"""Puts the handheld together, and runs it."""

from __future__ import annotations

import gc

from core.app.app import App
from core.app.buttons import HANDHELD_NAMES, B
from core.app.screens.title import last_played
from firmware import modules
from firmware.board_host import BoardHost
from firmware.loop import Loop
from firmware.parts.storage import board_store
from firmware.wiring.connect import ON_BOARD, pin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.picture.canvas import Canvas
    from core.saves.journal import Store
    from firmware.parts.buttons import Buttons
    from firmware.parts.buttons_polled import PolledButtons
    from firmware.parts.display import Display
    from firmware.wiring import Wiring


def play(wiring: Wiring, display: Display, canvas: Canvas, store: Store | None) -> None:
    host = BoardHost(wiring, store or board_store())
    app = App(host)
    buttons = _open_buttons(wiring, app)
    modules.load_early()
    loop = Loop(app, host, canvas, display, buttons)
    loop.imports = modules.wanted_soon(last_played(app))
    buttons.poll()
    if app.held >> B & 1:
        from firmware.wiring.wiring_test import WiringTest

        app.show(WiringTest(app, wiring))
    loop.painter.paint_all()
    print(f"Pocketmino ready, {gc.mem_free()} bytes free" if ON_BOARD else "Pocketmino ready")  # type: ignore[attr-defined]
    try:
        loop.run()
    finally:
        host.sound(0)
        host.screen_changed(None)
        app.interrupt()


def _open_buttons(wiring: Wiring, app: App) -> Buttons | PolledButtons:
    pins = [(button, pin(wiring, key)) for button, key in enumerate(HANDHELD_NAMES) if key in wiring.pins]
    if ON_BOARD:
        from firmware.parts.buttons import Buttons

        return Buttons(pins, app)
    from firmware.parts.buttons_polled import PolledButtons

    return PolledButtons(pins, app)
