"""Menus on the emulated Pico 2, which unloads nothing. Its times are rougher than the Pico's, and it is slow to run."""

from tests.rig.full_store import full_nvm
from tests.rig.handheld import switched_on
from tests.rig.heap import Heap
from tests.rig.images import PICO_2, with_nvm
from tests.rig.tour import Visitor

# Every menu that a lone board with full tables can reach, and the largest game.
_WAY = (
    "SCORES,(b),OPTIONS,ERASE SCORES,(b),(b),HOW TO PLAY,(b),GAMES,PUZZLES,CLEARS,(b),(b),CLASSIC,(b),"
    "MODERN,TRAINING,CUSTOM,(b),(b),VERSUS,VERSUS,(up),(start),OPTIONS,(b),QUIT,KEEP FOR LATER,"
    "CONTINUE,VERSUS,(start),QUIT,END THE GAME,TITLE"
).split(",")


def _menu_waits(pico):
    waits = []
    visitor = Visitor(pico, lambda name, wait_ms: "items" in visitor.screen and waits.append((wait_ms, name)))
    for step in _WAY:
        visitor.count_in()
        pico.tap("up") if step == "(up)" else visitor.take(step)
    return waits


def _menus(source):
    with switched_on(PICO_2, "pico", lambda flash: with_nvm(flash, full_nvm()), source=source) as pico:
        waits = _menu_waits(pico)
        if source:
            yield "Longest wait for a menu the first time, ms", max(waits)[0], None
            waits = _menu_waits(pico)
        yield f"Longest wait for a menu, of {len(waits)} ({max(waits)[1]}), ms", max(waits)[0], 100
        yield "The median, ms", sorted(waits)[len(waits) // 2][0], 60
        yield "Free heap afterwards, kB", Heap(pico).free / 1000, None


def pico_2_menus():
    """On its own image, and so emulated though it takes none."""
    return _menus(source=False)


def pico_2_source():
    """The same from source, once each menu has been opened."""
    return _menus(source=True)


PARTS = (pico_2_menus, pico_2_source)
