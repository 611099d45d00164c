"""Memory on the emulated Pico, with full saves."""

from tests.rig.full_store import full_nvm
from tests.rig.handheld import at_title, used_flash
from tests.rig.heap import Heap
from tests.rig.profiler import stack_room
from tests.rig.tour import Log, Visitor, pause_often, tour
from tests.rig.ways import plan

_PAUSES = 30


def _tour(image, source):
    route = plan(full_nvm())
    with at_title(used_flash(image, source)) as pico:
        log, before = Log(pico), Heap(pico)
        ran_out = tour(pico, route, log.visit, goes_on=source)
        yield f"Ways on which memory ran out{''.join(f' ({way})' for way in ran_out)}", len(ran_out), 0
        stops = list(log.stops)
        least = min(stops, key=lambda stop: stop.free)
        yield f"Least free heap at {len(stops)} stops ({least.name}), kB", least.free / 1000, None if source else -30
        least = min((stop for stop in stops if not stop.is_trainer), key=lambda stop: stop.free)
        yield f"Outside the trainer ({least.name}), kB", least.free / 1000, None if source else -35
        least = min(stops, key=lambda stop: stop.largest_free)
        yield f"The largest free block at its smallest ({least.name}), kB", least.largest_free / 1000, None
        yield "Free heap at the title, before the tour, kB", stops[0].free / 1000, None
        yield "After it, kB", stops[-1].free / 1000, None
        yield "Names in the table, after it", stops[-1].names, None
        yield "Names that it has room for before it grows", stops[-1].room_for_names, None
        grew = "".join(f" ({name})" for name in log.names_grew())
        yield f"Times that it grew after the title{grew}", len(log.names_grew()), None if source else 0
        yield "Python's call stack that no call reached, bytes", stack_room(before, Heap(pico)), None
        slowest = max(stops, key=lambda stop: stop.wait_ms)
        yield f"Longest wait for a screen ({slowest.name}), ms", slowest.wait_ms, None if source else 250
        pauses = [stop.wait_ms for stop in stops if stop.name.endswith("paused")]
        yield "Longest wait for the pause menu, ms", max(pauses), 500
        for mode in ("versus", "dig"):
            saved = pause_often(Visitor(pico), route.to_games["modern", mode], _PAUSES)
            yield f"Pauses saved of {_PAUSES} in {mode}, after the tour", saved, -_PAUSES


def heap(image):
    return _tour(image, source=False)


def by_hand(image):
    """The same, with source on the drive."""
    return _tour(image, source=True)


PARTS = (heap, by_hand)
