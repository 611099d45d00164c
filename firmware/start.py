"""Puts the handheld together, and runs it."""

from __future__ import annotations

import gc

from core.app.app import App
from core.app.buttons import HANDHELD_NAMES, B
from core.loader import load, room_makers
from firmware import ON_BOARD
from firmware.board_host import BoardHost
from firmware.loop import Loop
from firmware.parts.storage import board_store
from firmware.wiring import pin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.picture.surface import Surface
    from core.saves.journal import Store
    from firmware.parts import AnyDisplay
    from firmware.resident import Resident
    from firmware.wiring import Wiring


def play(
    wiring: Wiring, display: AnyDisplay, canvas: Surface, store: Store | None, resident: Resident | None = None
) -> bool | None:
    """Returns only when memory has run out, with whether the game could be kept."""
    host = BoardHost(wiring, store or board_store(), resident)
    host.make_well, host.picture_package = display.make_well, canvas.package
    if resident:
        resident.keep(canvas.modules)
        if resident.is_cramped:
            canvas.rehearse = None
    room_makers[:] = [host.make_room]
    app = App(host)
    pins = [(button, pin(wiring, key)) for button, key in enumerate(HANDHELD_NAMES) if key in wiring.pins]
    if ON_BOARD:
        buttons = load("firmware.parts.buttons", "Buttons")(pins, app)
    else:
        buttons = load("firmware.parts.buttons_polled", "PolledButtons")(pins, app)
    loop = Loop(app, host, canvas, display, buttons)
    host.painter = loop.painter
    loop.painter.paint_all()
    display.set_light(app.options.brightness)
    buttons.poll()
    if app.held >> B & 1:
        app.show(load("firmware.wiring.wiring_test", "WiringTest")(app, wiring))
    elif app.wanted:  # by a button that was held already
        app.open_wanted()
    print(f"Pocketmino ready, {gc.mem_free()} bytes free" if ON_BOARD else "Pocketmino ready")  # type: ignore[attr-defined]
    try:
        loop.run()
    except MemoryError:
        pass  # handled below, once the traceback has let go of what it holds
    except BaseException:
        _stop(app, host)
        raise
    else:
        return None
    return _stop(app, host)


def _stop(app: App, host: BoardHost) -> bool:
    """Whether all could be saved."""
    host.sound(0)
    try:
        host.make_room()
        host.screen_changed(None)
        app.keep()
    except MemoryError:
        return False
    finally:
        room_makers.clear()  # which would keep the whole app alive
    return not app.journal.failing
