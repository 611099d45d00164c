"""Hours of the monkey on the emulated Pico, with full saves. Each part takes most of an hour, so name it to run it."""

import os

from tests.rig.monkey import endure

_MINUTES = int(os.environ.get("MONKEY_MINUTES", "120"))
_MINUTES_A_POWER_ON = 30
_SEED = os.environ.get("MONKEY_SEED", "1")


def _monkey(image, preset):
    """A restart, a lost checkpoint or a changed score ends the part with an error."""
    power_ons = max(1, _MINUTES // _MINUTES_A_POWER_ON)
    report = endure(image, preset, _SEED, power_ons, _MINUTES * 60_000 / power_ons)
    yield (
        f"Minutes with no restart, lost checkpoint or changed score, in {power_ons} power-ons",
        report.ms / 60_000,
        None,
    )
    yield "Power cuts that came in a write to flash", report.cuts_in_writes, None
    yield "Presses", report.presses, None
    yield f"Screens opened, of {len(report.screens)} kinds", report.screens.total(), None
    yield "Times that the saved game was checked against seven lines or more of play", report.checkpoints, None
    yield f"Least free heap ({report.least_free[1]}), kB", report.least_free[0] / 1000, None
    yield f"Smallest largest block ({report.smallest_block[1]}), bytes", report.smallest_block[0], None
    twice = "".join(f" ({name})" for name in report.loaded_twice)
    yield f"Modules that were ever in memory twice{twice}", len(report.loaded_twice), None


def monkey(image):
    return _monkey(image, "pico")


def colour_monkey(image):
    return _monkey(image, "pico-lcd-1.3")


PARTS = (monkey, colour_monkey)
ONLY_BY_NAME = PARTS
