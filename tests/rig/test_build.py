"""The built files on real CircuitPython."""

import re

import pytest

from sim.board.build.program import ROM_NAMES
from sim.board.build.tracebacks import restore_names
from sim.board.installer import install, payload
from tests.helpers import ROOT
from tests.rig.images import IMAGES, PICO_9, PICO_10
from tests.rig.pico import Pico
from tests.rig.rom_names import names_in

pytestmark = pytest.mark.rig

# Imports each module alone, and looks for its names. The build hasn't seen this program.
LOOK = """
import sys
for line in open("names.txt"):
    module, *names = line.split()
    for name in names or ["__name__"]:
        found = __import__(module, None, None, ("_",))
        for part in name.split("."):
            found = getattr(found, part)
    found = None
    for name in list(sys.modules):
        del sys.modules[name]
print("found all")
from core.well import Well
Well(None, 1)
"""


def released_names():
    """A line for each module: its names, and its classes' methods."""
    text = (ROOT / "sim/compat/released.txt").read_text("utf-8")
    for module, names, classes in re.findall(r"^((?:core|firmware)\S*):(.*)((?:\n .*)*)", text, re.MULTILINE):
        found = re.findall(r" (\w+)", names)
        for name, members in re.findall(r"\n +(\w+)\S*:(.*)", classes):
            found += [name] + [f"{name}.{method}" for method in re.findall(r"(\w+)\(", members)]
        if module not in ("firmware.file_store", "firmware.buttons_polled"):  # never installed
            yield " ".join([module, *found])


@pytest.mark.parametrize("image", [PICO_9, PICO_10], ids=lambda image: image.name)
def test_released_names_are_there_and_a_traceback_has_file_and_line(tmp_path, image):
    (tmp_path / "boot_out.txt").write_text(image.boot_out(), newline="")
    install(tmp_path)
    (tmp_path / "names.txt").write_text("\n".join(released_names()))
    (tmp_path / "code.py").write_text(LOOK)
    with Pico(tmp_path) as pico:
        pico.run_until(lambda: "Code done" in pico.serial, 30_000, 200)
    assert "found all" in pico.serial, pico.serial
    line = int(re.search(r'File "core/well.py", line (\d+), in __init__', restore_names(pico.serial, tmp_path))[1])
    assert "<< width" in payload()["core/well.py"].decode().split("\n")[line - 1]


@pytest.mark.parametrize("image", IMAGES.values(), indirect=True)
def test_the_names_that_the_build_borrows_are_in_every_rom(image):
    assert len(ROM_NAMES) > 1000 and not ROM_NAMES - names_in(image)
