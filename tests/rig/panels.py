"""Each kind of display, wired to an emulated Pico and described by settings."""

from contextlib import contextmanager

from sim.board import lcd_chip
from sim.board.lcd_chip import Lcd
from sim.board.oled_chip import Oled
from tests.firmware.test_panels import SPI, toml
from tests.rig.handheld import installed_flash, settle, wait_ready
from tests.rig.pico import Pico

_NO_CS = SPI.replace("CS=GP7", "")
# Each has its settings, and makes its chip.
PANELS = {
    "ssd1309": (SPI + "DISPLAY=ssd1309", lambda: Oled("ssd1309")),
    "sh1106 on I2C": ("DISPLAY=sh1106 X_OFFSET=0", lambda: Oled("sh1106", margin=0)),
    "st7735 128x128": (SPI + "DISPLAY=st7735 WIDTH=128", lambda: Lcd(lcd_chip.WAVESHARE_1_44)),
    "st7735 160x128": (SPI + "DISPLAY=st7735", lambda: Lcd(lcd_chip.ST7735_1_8)),
    "ili9341 320x240": (SPI + "DISPLAY=ili9341", lambda: Lcd(lcd_chip.ILI9341)),
    "ili9341 240x320": (SPI + "DISPLAY=ili9341 ROTATION=90", lambda: Lcd(lcd_chip.ILI9341)),
    "st7789 320x240, no CS": (_NO_CS + "DISPLAY=st7789 WIDTH=320", lambda: Lcd(lcd_chip.PICOPAD)),
    "gc9107 128x128": (SPI + "DISPLAY=gc9107", lambda: Lcd(lcd_chip.THUMBY_COLOR)),
}


@contextmanager
def with_panel(image, name, fill_saves=bytes):
    """A board at its title, with the usual buttons."""
    settings, make_chip = PANELS[name]
    pins = (6, 7 if "CS=" in settings else -1, 8) if "SCK" in settings else -1
    with Pico(fill_saves(installed_flash(image, settings_toml=toml(settings))), make_chip(), spi_dc=pins) as pico:
        wait_ready(pico)
        settle(pico)
        yield pico
