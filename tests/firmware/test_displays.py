"""The SPI displays and the key lights, against model chips."""

import sys
from types import SimpleNamespace

import pytest
from adafruit_ssd1306 import SSD1306_I2C

from core.picture.canvas import FIRST_BYTE
from core.picture.notice import draw_notice
from core.picture.painter import Painter
from firmware.parts import OFF
from firmware.parts.display import Display
from firmware.parts.display_lcd import St7789
from firmware.parts.display_spi_sh1106 import SpiSh1106
from sim.board.lcd_chip import PICOSYSTEM, WAVESHARE_1_3, WAVESHARE_1_14, Lcd
from sim.board.oled_chip import Oled
from sim.board.simulator import LcdSimulator, ModelBus, ModelPin, ModelSpi
from sim.views.stills import oled_pixels, staged
from tests.helpers import game_after


def show(display, app):
    display.connect()
    Painter(app, display.canvas()).paint_all()
    display.set_light(3)


def test_our_set_up_leaves_an_ssd1306_as_adafruits_driver_does():
    ours, theirs = ModelBus(Oled()), ModelBus(Oled())
    SSD1306_I2C(128, 64, theirs)
    display = Display(ours, 0)
    display.connect()
    display.send(bytearray(FIRST_BYTE + 1024), 0, 127, 0, 7)
    display.set_light(4)
    assert vars(ours.chip) == vars(theirs.chip)


@pytest.mark.parametrize("sent", range(1, 7))
def test_an_ssd1306_is_set_up_after_a_command_that_was_cut_short(sent):
    app, bus = staged(game_after("hard")), ModelBus(Oled())
    bus.chip.transfer(b"\x00\x21\x05\x09\x22\x01\x02"[:sent])
    show(Display(bus, 90), app)
    assert bus.chip.turned(90) == oled_pixels(app, 90) and bus.chip.settings[0xD5] == (0x80,)


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_an_sh1106_on_spi_shows_what_an_ssd1306_does(rotation):
    app, bus = staged(game_after("hard")), ModelSpi(Oled("sh1106"))
    show(SpiSh1106(bus, rotation, 10_000_000, bus.dc, bus.cs, ModelPin()), app)
    assert bus.chip.turned(rotation) == oled_pixels(app, rotation)


@pytest.mark.parametrize("rotation", [0, 180])
@pytest.mark.parametrize(
    ("glass", "panel"),
    [
        (WAVESHARE_1_3, {}),
        (WAVESHARE_1_14, {"height": 135, "left": 40, "top": 53}),
        (PICOSYSTEM, {"access": 0x04}),
    ],
)
def test_each_panel_shows_the_whole_picture_either_way_up(glass, panel, rotation):
    app, bus = staged(game_after("hard")), ModelSpi(Lcd(glass))
    show(St7789(bus, rotation, 62_500_000, bus.dc, bus.cs, ModelPin(), None, **panel), app)
    assert bus.chip.image().rotate(rotation) == LcdSimulator(app, panel.get("height", 240)).image()


def test_the_lcd_and_its_backlight_sleep_and_wake_with_the_picture_kept():
    bus, backlight = ModelSpi(Lcd()), SimpleNamespace(duty_cycle=0)
    display = St7789(bus, 0, 62_500_000, bus.dc, bus.cs, None, backlight)
    display.connect()
    draw_notice(display.canvas(), ["Sorry"])
    assert not bus.chip.on and not backlight.duty_cycle
    display.set_light(4)
    picture, bright = bus.chip.image(), backlight.duty_cycle
    display.set_light(0)
    assert bus.chip.on and 0 < backlight.duty_cycle < bright
    display.set_light(OFF)
    assert not bus.chip.awake and not backlight.duty_cycle
    display.set_light(2)
    assert picture.getbbox() and bus.chip.image() == picture


def test_keys_that_do_something_are_lit_and_go_dark_with_the_display(monkeypatch):
    sent = []
    pixels = SimpleNamespace(neopixel_write=lambda pin, levels: sent.append(bytes(levels)))
    monkeypatch.setitem(sys.modules, "neopixel_write", pixels)
    monkeypatch.delitem(sys.modules, "firmware.parts.key_lights", raising=False)
    from firmware.parts.key_lights import KeyLights

    bus = ModelSpi(Oled("sh1106"))
    display = SpiSh1106(bus, 0, 10_000_000, bus.dc, bus.cs, None)
    display.key_lights = KeyLights(ModelPin(), ["B", None, "A"])
    display.connect()
    display.set_light(4)
    assert list(sent[-1]) == [4, 63, 0, 0, 0, 0, 63, 0, 8]  # green, red and blue of each
    display.set_light(OFF)
    assert sent[-1] == bytes(9)
