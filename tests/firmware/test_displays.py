"""The SPI displays and the key lights, against model chips."""

import sys
from types import SimpleNamespace

import pytest
from adafruit_ssd1306 import SSD1306_I2C

from core.picture.canvas import FIRST_BYTE
from core.picture.notice import draw_notice
from core.picture.painter import Painter
from firmware.clock import WRAP_MASK
from firmware.parts import OFF, display_lcd, spi_wire
from firmware.parts.display import Display
from firmware.parts.display_lcd import LcdDisplay
from firmware.parts.display_spi import SpiDisplay
from firmware.parts.display_spi_sh1106 import SpiSh1106
from firmware.wiring.panels import Panel
from sim.board.lcd_chip import Lcd
from sim.board.oled_chip import Oled
from sim.board.simulator import LcdSimulator, ModelBus, ModelPin, ModelSpi
from sim.views.stills import oled_pixels, staged
from tests.helpers import game_after


@pytest.fixture
def bus_to(monkeypatch):
    """Makes a bus to a chip, whose clock is the firmware's. It wraps within the first reset."""

    def make(chip):
        def sleep(seconds):
            bus.now += 1000 * seconds

        bus = ModelSpi(chip)
        bus.now = WRAP_MASK - 50.1
        monkeypatch.setattr(spi_wire, "sleep", sleep)
        monkeypatch.setattr(display_lcd, "sleep", sleep)
        monkeypatch.setattr(display_lcd, "ticks_ms", lambda: int(bus.now) & WRAP_MASK)
        return bus

    return make


def st7789(bus, dc, cs, reset, backlight=None):
    return LcdDisplay(bus, Panel("st7789", {}), 62_500_000, dc, cs, reset, backlight)


def ssd1306(bus, dc, cs, reset):
    return SpiDisplay(bus, 0, 8_000_000, dc, cs, reset)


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


def test_a_dimmed_oled_still_shows():
    app, display = staged(game_after("hard")), Display(bus := ModelBus(Oled()), 90)
    show(display, app)
    display.set_light(0)
    assert bus.chip.turned(90) == oled_pixels(app, 90)


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
@pytest.mark.parametrize(("driver", "chip"), [(SpiDisplay, "ssd1306"), (SpiSh1106, "sh1106")])
def test_an_oled_on_spi_shows_what_one_on_i2c_does_and_is_left_deselected(bus_to, driver, chip, rotation):
    app, bus = staged(game_after("hard")), bus_to(Oled(chip))
    display = driver(bus, rotation, 10_000_000, bus.dc, bus.cs, bus.reset)
    display.connect()
    display.set_light(3)
    assert not bus.port.selected
    Painter(app, display.canvas()).paint_all()
    assert bus.chip.turned(rotation) == oled_pixels(app, rotation) and not bus.port.selected and not bus.chip.ignored


@pytest.mark.parametrize("awake", [False, True])
@pytest.mark.parametrize("has_reset", [False, True])
@pytest.mark.parametrize("has_cs", [False, True])
def test_an_st7789_misses_nothing_however_it_is_wired_and_was_left(bus_to, has_cs, has_reset, awake):
    app, bus = staged(game_after("hard")), bus_to(Lcd(awake=awake))
    show(st7789(bus, bus.dc, bus.cs if has_cs else None, bus.reset if has_reset else None), app)
    assert bus.chip.image() == LcdSimulator(app).image() and not bus.chip.ignored


@pytest.mark.parametrize(("driver", "chip"), [(st7789, Lcd), (ssd1306, Oled)])
def test_cs_is_high_through_the_reset(bus_to, driver, chip):
    bus, selected = bus_to(chip()), []
    reset = ModelPin(lambda _: selected.append(bus.port.selected))
    driver(bus, bus.dc, bus.cs, reset).connect()
    assert selected == [False, False]


def test_noise_on_the_clock_wire_spoils_no_later_line_of_a_screen(bus_to):
    bus = bus_to(Lcd())
    display = st7789(bus, bus.dc, bus.cs, bus.reset)
    display.connect()
    canvas = display.canvas()
    canvas.text("ONE", 0, 0)
    bus.port.glitch()
    canvas.text("TWO", 0, 12)
    assert not bus.chip.ignored


def test_time_spent_loading_counts_towards_the_wait_after_a_reset(bus_to):
    bus = bus_to(Lcd(awake=True))
    began, display = bus.now, st7789(bus, bus.dc, bus.cs, bus.reset)
    display.connect()
    bus.now += 100
    draw_notice(display.canvas(), ["Sorry"])
    assert 120 < bus.now - began < 125 and not bus.chip.ignored


def test_noise_on_the_clock_wire_spoils_no_later_update(bus_to):
    game, bus = game_after(), bus_to(Lcd())
    app, display = staged(game), st7789(bus, bus.dc, bus.cs, bus.reset)
    display.connect()
    display.set_light(3)
    painter = Painter(app, display.canvas())
    for _ in range(2):
        painter.paint_all()
        bus.port.glitch()
        display.ping()
        bus.port.glitch()
        game.piece.x -= 1
    painter.paint_all()
    assert bus.chip.image() == LcdSimulator(app).image() and not bus.chip.ignored


def test_the_lcd_and_its_backlight_sleep_and_wake_with_the_picture_kept(bus_to):
    bus, backlight = bus_to(Lcd()), SimpleNamespace(duty_cycle=0)
    display = st7789(bus, bus.dc, bus.cs, None, backlight)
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
    assert picture.getbbox() and bus.chip.image() == picture and not bus.chip.ignored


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
