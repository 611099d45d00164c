"""Power-on. The code that stays is loaded first, so that it lies together and leaves the rest of the heap whole."""

from __future__ import annotations

import gc
import sys

from core.loader import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.saves.journal import Store

NEEDED_BYTES = 135_000  # free when the program starts


def main(settings: str = "settings.toml", preset: str = "pico", store: Store | None = None) -> None:
    gc.collect()
    free = getattr(gc, "mem_free", int)() or NEEDED_BYTES  # a Raspberry Pi can't tell, and has plenty
    has_room = free >= NEEDED_BYTES or "core.app.app" in sys.modules  # a caller may have loaded much of it already
    journal = None
    try:
        play = load("firmware.start", "play") if has_room else None
        journal = load("firmware.parts.storage", "open_saves")(store) if play else None
        resident = load("firmware.residency", "load_resident")() if play else None
        failures = load("firmware.residency", "load_own_rules")(settings, journal, resident) if play else None
    except Exception as error:
        load("firmware.trouble", "report_failed_start")(error, settings, preset, journal)
        return
    found = load("firmware.power_on", "find_parts")(settings, preset, bool(play), journal)
    if not found:
        return
    wiring, display, canvas = found
    if not play:
        load("firmware.trouble", "report_small_board")(free, NEEDED_BYTES, display, canvas)
        return
    try:
        try:
            while failures:
                load("firmware.trouble", "report_rules")(failures.pop(0), display, canvas)
            cache = load("firmware.residency", "module_cache")(resident, canvas)
            hash(load("firmware.start", "STACK_WIPER"))
            is_kept = play(wiring, display, canvas, store, cache, journal)
        finally:
            if wiring.led:  # what follows needs to claim it
                wiring.led.deinit()
    except Exception as error:
        load("firmware.trouble", "report_crash")(error, display, canvas)
    else:
        if is_kept is not None:
            gc.collect()  # the whole app has gone by now, which leaves room to say so
            try:
                load("firmware.trouble", "report_no_memory")(is_kept, display, canvas)
            except MemoryError:  # the heap is too broken up even for that, and only a restart mends it
                from supervisor import reload

                reload()
