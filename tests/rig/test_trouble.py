"""However a copy by hand goes wrong, the LED blinks, and the display names the cause if it can."""

import shutil

import pytest

from sim.board import installer
from tests.rig.handheld import at_title, dragged_drive, installed_drive, wait_ready
from tests.rig.pico import Pico

pytestmark = pytest.mark.rig


@pytest.fixture
def drive(tmp_path, image):
    return dragged_drive(tmp_path, image)


def blinks(pico, ms=1500):
    """Whether the LED goes both on and off twice in this time."""
    levels = []
    for _ in range(ms // 50):
        pico.run(50)
        levels.append(pico.led_is_lit())
    return sum(before != after for before, after in zip(levels, levels[1:], strict=False)) >= 4


def is_lit(pico):
    return pico.oled.on and sum(map(sum, pico.oled.pixels())) > 300


def cut_short(path):
    path.write_bytes(path.read_bytes()[:300])


def test_a_plain_drag_plays(drive):
    with at_title(drive) as pico:
        assert is_lit(pico) and not blinks(pico)


FAULTS = {  # how the copy is spoilt, what the console says, and whether the display can say it too
    "no core": (lambda drive: shutil.rmtree(drive / "core"), "no module named 'core", False),
    "no firmware": (lambda drive: shutil.rmtree(drive / "firmware"), "no module named 'firmware", False),
    "no words": (lambda drive: (drive / "core/english.txt").unlink(), "english.txt", True),
    "syntax": (lambda drive: (drive / "core/game.py").write_text("\n\ndef ("), 'game.py", line 3', True),
    "cut short": (lambda drive: cut_short(drive / "firmware/loop.py"), "Traceback", True),
    "no memory": (lambda drive: (drive / "core/game.py").write_text("x = bytes(900_000)"), "MemoryError", True),
    "no driver": (lambda drive: (drive / "firmware/parts/display.py").unlink(), "parts.display", False),
    "pin": (lambda drive: (drive / "settings.toml").write_text('POCKETMINO_SDA = "GP44"'), "no pin GP44", False),
    "chip": (lambda drive: (drive / "settings.toml").write_text('POCKETMINO_DISPLAY = "nosuch"'), "nosuch", True),
    "placeholder": (lambda drive: (drive / "code.py").write_bytes(installer._PLACEHOLDER), "being installed", False),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_blinks_the_led(drive, fault):
    spoil, said, is_shown = FAULTS[fault]
    spoil(drive)
    with Pico(drive) as pico:
        assert pico.run_until(lambda: said in pico.serial, 20_000, 100), pico.serial
        assert pico.run_until(lambda: blinks(pico), 6000, 0), pico.serial
        assert is_lit(pico) == is_shown, pico.serial


def test_the_led_blinks_on_after_a_message_has_gone(tmp_path, image):
    with Pico(installed_drive(tmp_path, image, settings_toml='POCKETMINO_LEFT = "GP44"')) as pico:
        assert pico.run_until(lambda: is_lit(pico), 8000, 100)
        pico.run(122_000)
        assert not pico.oled.on and blinks(pico)


def test_the_led_flashes_beside_a_display_on_spi_that_may_not_be_there(tmp_path, image):
    with Pico(installed_drive(tmp_path, image, settings_toml='POCKETMINO_PRESET = "pico-lcd-1.3"')) as pico:
        wait_ready(pico)
        assert blinks(pico, 5500)
