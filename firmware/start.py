"""Runs the game, and saves what there is if it has to stop."""

from __future__ import annotations

from core.loader import room_makers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.app.app import App
    from core.picture.surface import Surface
    from core.saves.journal import Store
    from firmware.board_host import BoardHost
    from firmware.loop import Loop
    from firmware.module_cache import ModuleCache
    from firmware.parts import AnyDisplay
    from firmware.wiring import Wiring


def play(
    wiring: Wiring, display: AnyDisplay, canvas: Surface, store: Store | None, cache: ModuleCache | None = None
) -> bool | None:
    """Returns only when memory has run out, with whether the game could be kept."""
    app, host, loop = _assemble(wiring, display, canvas, store, cache)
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


def _assemble(
    wiring: Wiring, display: AnyDisplay, canvas: Surface, store: Store | None, cache: ModuleCache | None
) -> tuple[App, BoardHost, Loop]:
    """In a copy of the source, an import in `play` itself would keep that module in memory for good."""
    from firmware.assembly import assemble

    return assemble(wiring, display, canvas, store, cache)


def _stop(app: App, host: BoardHost) -> bool:
    """Whether all could be saved."""
    host.sound(0)
    try:
        host.free_memory()
        host.screen_changed(None)
        app.keep()
    except MemoryError:
        return False
    finally:
        room_makers.clear()  # which would keep the whole app alive
    return not app.journal.failing
