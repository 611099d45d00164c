"""Puts the handheld together and shows its title. None of this stays in memory."""

from __future__ import annotations

import gc

from core.app.app import App
from core.app.buttons import HANDHELD_NAMES, B
from core.loader import room_makers
from firmware import ON_BOARD
from firmware.board_host import BoardHost
from firmware.loop import Loop
from firmware.wiring import pin
from firmware.wiring.keys import STICK_KEYS, has_button

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.picture.surface import Surface
    from core.saves.journal import Journal
    from firmware.module_cache import ModuleCache
    from firmware.parts import AnyDisplay
    from firmware.parts.buttons import Buttons
    from firmware.parts.buttons_polled import PolledButtons
    from firmware.wiring import Wiring


def assemble(
    wiring: Wiring, display: AnyDisplay, canvas: Surface, journal: Journal, cache: ModuleCache | None
) -> tuple[App, BoardHost, Loop]:
    host: BoardHost
    if cache and cache.is_low:
        from firmware.source_host import SourceHost

        host = SourceHost(wiring, journal.store, cache)
        canvas.make_prerenderer = None
    else:
        host = BoardHost(wiring, journal.store, cache)
    host.missing_buttons = tuple(
        [each for each in host.missing_buttons if not has_button(wiring, HANDHELD_NAMES[each])]
    )
    host.doubt_ticks = wiring.doubt_ticks
    host.make_well = display.make_well
    room_makers[:] = [host.free_memory]
    app = App(host, journal)
    buttons = _open_buttons(wiring, app)
    loop = Loop(app, host, canvas, display, buttons)
    host.painter = loop.painter
    loop.painter.paint_all()
    display.set_light(app.options.brightness)
    buttons.poll()
    if app.held >> B & 1:
        from firmware.wiring.wiring_test import WiringTest

        app.show(WiringTest(app, wiring))
    elif app.next_screen:  # by a button that was held already
        app.open_next()
    print(f"Pocketmino ready, {gc.mem_free()} bytes free" if ON_BOARD else "Pocketmino ready")  # type: ignore[attr-defined]
    return app, host, loop


def _open_buttons(wiring: Wiring, app: App) -> Buttons | PolledButtons:
    pins = [(button, pin(wiring, key)) for button, key in enumerate(HANDHELD_NAMES) if key in wiring.pins]
    if ON_BOARD and any([key in wiring.pins for key in STICK_KEYS]):
        from firmware.parts.stick import StickButtons

        return StickButtons(pins, app, wiring)
    if ON_BOARD:
        from firmware.parts.buttons import Buttons

        return Buttons(pins, app)
    from firmware.parts.buttons_polled import PolledButtons

    return PolledButtons(pins, app)
