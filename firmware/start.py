"""Runs the game, and saves what there is if it has to stop."""

from __future__ import annotations

from core.loader import room_makers
from firmware.parts.storage import open_saves

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.app.app import App
    from core.picture.surface import Surface
    from core.saves.journal import Journal, Store
    from firmware.board_host import BoardHost
    from firmware.loop import Loop
    from firmware.module_cache import ModuleCache
    from firmware.parts import AnyDisplay
    from firmware.wiring import Wiring

# The collector takes any word on the C stack for a pointer. A call that never returns, such as the loop's, inherits old
# words there, and each would keep whatever comes to lie at its address alive for good: at worst, a whole game.
# Hashing this nested tuple recurses in C, and so overwrites the part of the stack that the next calls will use.
STACK_WIPER: tuple[object, ...] = ()
for _ in range(12):
    STACK_WIPER = (STACK_WIPER,)


def play(
    wiring: Wiring,
    display: AnyDisplay,
    canvas: Surface,
    store: Store | None,
    cache: ModuleCache | None = None,
    journal: Journal | None = None,
) -> bool | None:
    """Returns only when memory has run out, with whether the game could be kept. `journal` stands in for `store`."""
    app, host, loop = _assemble(wiring, display, canvas, journal or open_saves(store), cache)
    hash(STACK_WIPER)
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
    wiring: Wiring, display: AnyDisplay, canvas: Surface, journal: Journal, cache: ModuleCache | None
) -> tuple[App, BoardHost, Loop]:
    """In a copy of the source, an import in `play` itself would keep that module in memory for good."""
    from firmware.assembly import assemble

    return assemble(wiring, display, canvas, journal, cache)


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
