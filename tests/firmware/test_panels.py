"""Each display that a preset or the settings can describe, against a model of its chip and glass."""

import pytest

from sim.board import lcd_chip
from sim.board.inspection import wiring_for
from sim.board.lcd_chip import Glass, Lcd
from sim.board.oled_chip import Oled
from sim.board.simulator import LcdSimulator
from tests.firmware.conftest import ModelSpi
from tests.firmware.test_handheld import shows_the_app
from tests.firmware.test_set_up import learn

SPI = "SCK=GP2 MOSI=GP3 DC=GP6 CS=GP7 RESET=GP8 "
# Each has its board, its settings, and the glass that they describe.
PANELS = {
    "1.3 hat": ("raspberry_pi_pico", "PRESET=pico-lcd-1.3", lcd_chip.WAVESHARE_1_3),
    "1.14 hat": ("raspberry_pi_pico", "PRESET=pico-lcd-1.14", lcd_chip.WAVESHARE_1_14),
    "1.44 hat": ("raspberry_pi_pico", "PRESET=pico-lcd-1.44", lcd_chip.WAVESHARE_1_44),
    "picosystem": ("pimoroni_picosystem", "", lcd_chip.PICOSYSTEM),
    "picopad": ("pajenicko_picopad", "", lcd_chip.PICOPAD),
    "thumby color": ("tinycircuits_thumby_color", "", lcd_chip.THUMBY_COLOR),
    "st7735 160": ("raspberry_pi_pico", SPI + "DISPLAY=st7735", lcd_chip.ST7735_1_8),
    "st7735 128": ("raspberry_pi_pico", SPI + "DISPLAY=st7735 WIDTH=128 HEIGHT=128", lcd_chip.WAVESHARE_1_44),
    "ili9341": ("raspberry_pi_pico", SPI + "DISPLAY=ili9341", lcd_chip.ILI9341),
    "st7789 320": ("raspberry_pi_pico", SPI + "DISPLAY=st7789 WIDTH=320 HEIGHT=240", lcd_chip.PICOPAD),
    "offsets, order and inversion": (
        "raspberry_pi_pico",
        SPI + "DISPLAY=st7735 X_OFFSET=1 Y_OFFSET=2 COLOUR_ORDER=BGR INVERT=true",
        Glass(2, 1, 130, 161, 90, "st7735", (132, 162), is_inverted=True, is_bgr=True),
    ),
}


def toml(words):
    return "".join('POCKETMINO_{} = "{}"\n'.format(*word.split("=")) for word in words.split())


def wire(model, board_id, settings, chip):
    model.be(board_id)
    pins = wiring_for(toml(settings).encode(), board_id).pins
    model.bus = ModelSpi(chip, *(model.pins.get(pins.get(key)) for key in ("DC", "CS", "RESET")))


def shows_in_colour(model, rotation=0):
    model.run(100)
    seen = model.bus.chip.image().rotate(rotation, expand=True)
    return seen == LcdSimulator(model.app, seen.height, seen.width).image() and not model.bus.chip.ignored


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
@pytest.mark.parametrize("panel", PANELS)
def test_each_panel_shows_the_whole_picture_any_way_up(model, panel, rotation):
    board_id, settings, glass = PANELS[panel]
    wire(model, board_id, settings, Lcd(glass))
    assert model.power_on(toml(f"{settings} ROTATION={rotation}")) and shows_in_colour(model, rotation)


@pytest.mark.parametrize("wrong", ["INVERT=1", "COLOUR_ORDER=rgb", "Y_OFFSET=0"])
def test_a_wrong_setting_shows(model, wrong):
    wire(model, "raspberry_pi_pico", "PRESET=pico-lcd-1.44", Lcd(lcd_chip.WAVESHARE_1_44))
    assert model.power_on(toml("PRESET=pico-lcd-1.44 " + wrong)) and not shows_in_colour(model)


@pytest.mark.parametrize("panel", ["st7735 160", "ili9341", "st7789 320"])
def test_a_module_with_no_cs_pin(model, panel):
    board_id, settings, glass = PANELS[panel]
    settings = settings.replace("CS=GP7", "")
    wire(model, board_id, settings, Lcd(glass))
    assert model.power_on(toml(settings)) and shows_in_colour(model)


def test_a_display_on_the_default_buttons_pins_leaves_them_to_be_learned_and_can_be_turned(model):
    settings = "SCK=GP10 MOSI=GP11 DC=GP8 CS=GP9 RESET=GP12 BACKLIGHT=GP13 DISPLAY=st7735"
    wire(model, "raspberry_pi_pico", settings, Lcd(lcd_chip.ST7735_1_8))
    learn(model, "GP0", "GP0 GP1 GP2 GP3 GP0 GP0 GP0 GP0 GP1 GP3", toml(settings))
    assert shows_in_colour(model, 90)


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
@pytest.mark.parametrize("bus", ["", SPI, SPI.replace("CS=GP7", "")])
@pytest.mark.parametrize(("chip", "margin"), [("ssd1309", 0), ("sh1106", 0), ("sh1106", 4)])
def test_each_oled_on_each_bus(model, chip, margin, bus, rotation):
    settings = f"{bus or 'RESET=GP8'} DISPLAY={chip} WIDTH=128 HEIGHT=64 X_OFFSET={margin} ROTATION={rotation}"
    oled = model.bus.chip = Oled(chip, margin=margin)
    if bus:
        wire(model, "raspberry_pi_pico", settings, oled)
    else:
        model.pins["GP8"].wired_to._listener = lambda level: level or oled.reset()
    assert model.power_on(toml(settings)) and shows_the_app(model, rotation) and not oled.ignored


def test_an_oled_can_be_inverted_and_moved_down(model):
    model.power_on(toml("ROTATION=0"))
    model.run(100)
    plain = model.bus.chip.pixels()
    model.power_on(toml("ROTATION=0 INVERT=yes Y_OFFSET=2"))
    model.run(100)
    assert [[1 - pixel for pixel in row] for row in model.bus.chip.pixels()] == plain[2:] + plain[:2]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("HEIGHT=32", "HEIGHT: the ssd1306 needs a panel of 128x64"),
        ("COLOUR_ORDER=bgr", "the ssd1306 has no colours"),
        ("INVERT=maybe", "maybe isn't one of"),
        (SPI + "DISPLAY=st7735 HEIGHT=80", "80 isn't a whole number from 128 to 162"),
        (SPI + "DISPLAY=st7735 X_OFFSET=9", "X_OFFSET: 160 pixels from 9 on don't fit"),
        (SPI + "DISPLAY=ili9341 WIDTH=320 HEIGHT=320", "HEIGHT: 320 pixels from 0 on don't fit"),
        ("STICK_X=GP2", "STICK_X GP2 can't measure a voltage"),
    ],
)
def test_what_a_chip_cant_do_is_named(settings, message):
    assert message in " ".join(wiring_for(toml(settings).encode(), "raspberry_pi_pico").errors)
