"""The installed game on the emulated Pico."""

import re

from sim.installer import install
from tests.rig.pico import Pico, flash_image

BOOT_OUT = "Adafruit CircuitPython 9.2.2 on 2025-01-09; Raspberry Pi Pico with rp2040\r\nBoard ID:raspberry_pi_pico\r\n"
READY = re.compile(r"ready, (\d+) bytes free")
BURST_GAP_MS = 4  # transfers closer than this belong to one update
MOVE_BYTES = 6  # a moved piece changes at least this much display memory


def installed_drive(folder, **files):
    """`files` replace or add to the installed ones; `code_py` stands for code.py."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "boot_out.txt").write_text(BOOT_OUT, newline="")
    install(folder)
    for name, text in files.items():
        (folder / name.replace("_", ".")).write_text(text, encoding="utf-8", newline="")
    return folder


def first_boot(drive):
    """Flash as it is once CircuitPython has written boot_out.txt, which delays a first boot by a second."""
    with Pico(flash_image(drive)) as pico:
        pico.run_until(lambda: "code.py" in pico.serial, 6000, 50)
        return pico.flash()


def expect_no_crash(pico):
    assert "Traceback" not in pico.serial and "Code done running" not in pico.serial, pico.serial[-1500:]


def wait_for(pico, pattern, limit_ms=12_000, step_ms=20):
    """Run until the console has shown this."""
    pico.run_until(lambda: re.search(pattern, pico.serial) or "Traceback" in pico.serial, limit_ms, step_ms)
    expect_no_crash(pico)
    found = re.search(pattern, pico.serial)
    assert found, f"no {pattern!r} within {limit_ms} ms:\n{pico.serial[-1500:]}"
    return found


def wait_ready(pico):
    """Run up to the title; return the free heap that the game reports."""
    return int(wait_for(pico, READY, step_ms=10)[1])


def latency(pico, button):
    """Milliseconds from the switch closing to the end of the display update that shows a move."""
    seen, pressed = len(pico.changes), pico.now
    pico.tap(button, 70, 70)
    end, size = pressed, 0
    for at, changed in pico.changes[seen:]:
        if at - end > BURST_GAP_MS:
            if size >= MOVE_BYTES:
                break
            size = 0
        end, size = at, size + changed
    return end - pressed if size >= MOVE_BYTES else float("inf")
