"""What the idioms of docs/architecture.md cost, and those that they replace."""

import re

from tests.benchmark.scenes import on_board
from tests.rig.handheld import installed_flash, wait_for
from tests.rig.pico import Pico


def idioms(image):
    with Pico(installed_flash(image, **on_board("idioms"))) as pico:
        wait_for(pico, "all measured", step_ms=100)
    for name, allocated, microseconds in re.findall(r"idiom (\w+) (-?\d+) (-?\d+)", pico.serial):
        yield f"{name}, bytes", int(allocated), None
        yield f"{name}, us", int(microseconds), None


PARTS = (idioms,)
