"""Ready-made handhelds, and settings files, on real CircuitPython."""

import pytest

from sim.board.installer import install
from sim.board.lcd_chip import WAVESHARE_1_14, Lcd
from sim.board.oled_chip import Oled
from tests.rig.handheld import (
    at_title,
    choose,
    dragged_drive,
    installed_drive,
    screen_of,
    switched_on,
    wait_for,
    wait_ready,
)
from tests.rig.images import MACROPAD, PICO_9, PICO_10
from tests.rig.panels import PANELS, with_panel
from tests.rig.pico import Pico

pytestmark = pytest.mark.rig


def moves_left(pico, start, left):
    choose(pico, start)
    assert pico.run_until(lambda: screen_of(pico).attributes().get("countdown") == 0, 15_000, 500)
    before, shown = screen_of(pico)["game"]["piece"]["x"], len(pico.changes)
    pico.tap(left)
    return screen_of(pico)["game"]["piece"]["x"] == before - 1 and len(pico.changes) > shown


@pytest.mark.parametrize("image", [PICO_9, PICO_10], indirect=True)
def test_four_things_dragged_onto_the_drive_play_with_no_library(tmp_path, image):
    with at_title(dragged_drive(tmp_path, image)) as pico:
        assert moves_left(pico, "start", "left") and any(map(any, pico.oled.pixels()))


@pytest.mark.skipif(not MACROPAD.path.is_file(), reason="no image of the MacroPad's CircuitPython")
def test_a_macropad_plays_with_no_settings_and_its_speaker_on(tmp_path):
    with at_title(installed_drive(tmp_path, MACROPAD), Oled("sh1106"), spi_dc=24) as pico:
        assert moves_left(pico, start=3, left=7) and any(map(any, pico.oled.pixels())) and not pico.oled.ignored
        assert pico.is_high(14) and pico.run_until(lambda: pico._send(hertz=16)["hertz"], 2000)


@pytest.mark.parametrize("name", PANELS)
def test_each_kind_of_display_plays(image, name):
    with with_panel(image, name) as pico:
        assert moves_left(pico, "start", "left") and pico.oled.on and not pico.oled.ignored


def test_the_hat_with_four_buttons_plays(image):
    with switched_on(image, "pico-lcd-1.44") as pico:
        assert moves_left(pico, "a", "left") and pico.oled.on and not pico.oled.ignored


@pytest.mark.parametrize("source", [False, True])
def test_a_hat_plays_with_its_preset(tmp_path, source):
    drive = installed_drive(tmp_path / "drive")
    install(drive, source, preset="pico-lcd-1.14")
    with at_title(drive, Lcd(WAVESHARE_1_14), spi_dc=8) as pico:
        assert moves_left(pico, start=3, left=16) and pico.oled.on and not pico.oled.ignored


@pytest.mark.parametrize("image", [PICO_9, PICO_10], indirect=True)
@pytest.mark.parametrize("settings", ["", 'POCKETMINO_CS = "none"', 'POCKETMINO_RESET = "none"'])
def test_a_hat_that_is_awake_from_before_a_reload_misses_nothing(image, settings):
    with switched_on(image, "pico-lcd-1.3", settings_toml=settings) as pico:
        title, pico.serial = pico.oled.image(), ""
        pico.type("\x03")
        assert pico.run_until(lambda: "Press any key" in pico.serial, 5000) and pico.oled.awake
        pico.serial = ""
        pico.type("\x04")
        wait_ready(pico)
        assert title.getbbox() and pico.oled.image() == title and not pico.oled.ignored


def test_the_chip_on_the_rig_sees_cs_reset_mode_and_time(tmp_path):
    (tmp_path / "code.py").write_text("""
import board, busio, digitalio, time
bus = busio.SPI(board.GP10, board.GP11)
bus.try_lock()
dc, cs, reset = [digitalio.DigitalInOut(pin) for pin in (board.GP8, board.GP9, board.GP12)]
for pin in (dc, cs, reset):
    pin.switch_to_output(False)
time.sleep(0.01)
reset.value = True
for polarity, phase in ((0, 0), (0, 1), (1, 1)):
    bus.configure(polarity=polarity, phase=phase)
    bus.write(bytes(1))
time.sleep(100)
""")
    with Pico(tmp_path, Lcd(), spi_dc=8) as pico:
        pico.run_until(lambda: pico.wire_bytes == 3, 5000, 100)
    assert list(pico.oled.ignored) == [
        "SPI mode 0, with CS low since the reset",
        "SPI mode 1",
        "too soon after a reset, sleep or wake",
    ]


@pytest.mark.parametrize(("image", "encoding"), [(PICO_9, "utf-16-be"), (PICO_10, "gbk"), (PICO_10, "utf-8")])
def test_a_board_reads_typeset_settings_as_a_desktop_does(tmp_path, image, encoding):
    typed = "\u3000export POCKETMINO_LEFT \uff1d \u201cGP99\u201d # \u5de6\r\nROTATION = 180\r\n"
    (installed_drive(tmp_path, image) / "settings.toml").write_bytes(typed.encode(encoding))
    with Pico(tmp_path) as pico:
        wait_for(pico, "line 2: write POCKETMINO_ROTATION")
    assert "line 1: POCKETMINO_LEFT: the board has no pin GP99" in pico.serial
