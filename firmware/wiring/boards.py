"""The presets: an entry for each handheld that we know."""

from __future__ import annotations

I2C_SPEED = 400_000
OLED_SPI_SPEED = 8_000_000
LCD_SPEED = 62_500_000  # an RP2040 would round an ST7789's 60 MHz down to half of this


class Board:
    """A preset: the wiring of one handheld. `pins` is a string such as "LEFT=GP10 RIGHT=GP11"."""

    def __init__(
        self,
        pins: str,
        board_id: str = "",  # CircuitPython's id for a ready-made handheld, which then needs no settings
        display: str = "ssd1306",
        rotation: int = 0,
        bus_speed: int = I2C_SPEED,
        panel: dict[str, int] | None = None,  # how it differs from its chip's usual one in panels.py
        lights: str = "",  # the pin of the key under each light
        battery_divider: int = 0,
    ) -> None:
        self.pins, self.board_id = pins, board_id
        self.display, self.rotation, self.bus_speed, self.panel = display, rotation, bus_speed, panel or {}
        self.lights, self.battery_divider = lights, battery_divider


_HAT = "SCK=GP10 MOSI=GP11 DC=GP8 CS=GP9 RESET=GP12 BACKLIGHT=GP13"
_STICK_HAT = _HAT + " LEFT=GP16 RIGHT=GP20 DOWN=GP18 UP=GP2 A=GP15 B=GP17"
_SWITCHES = (
    "LEFT=SW_LEFT RIGHT=SW_RIGHT DOWN=SW_DOWN UP=SW_UP A=SW_A B=SW_B HOLD=SW_X START=SW_Y BUZZER=AUDIO"
    " SCK=LCD_SCLK MOSI=LCD_MOSI DC=LCD_DC CS=LCD_CS RESET=LCD_RESET BATTERY=BAT_SENSE"
)

BOARDS = {
    "pico": Board(
        "LEFT=GP10 RIGHT=GP11 DOWN=GP12 UP=GP13 A=GP14 B=GP15 HOLD=GP16 START=GP17 SDA=GP4 SCL=GP5 BUZZER=GP18"
        " LINK_TX=GP8 LINK_RX=GP9",
        rotation=90,
    ),
    "pico-lcd-1.3": Board(_STICK_HAT + " HOLD=GP19 START=GP21", display="st7789", bus_speed=LCD_SPEED),
    "pico-lcd-1.14": Board(_STICK_HAT + " START=GP3", display="st7789", bus_speed=LCD_SPEED, panel={"HEIGHT": 135}),
    "pico-lcd-1.44": Board(
        _HAT + " LEFT=GP15 RIGHT=GP17 DOWN=GP2 A=GP3", display="st7735", bus_speed=15_625_000, panel={"WIDTH": 128}
    ),
    "macropad": Board(
        "LEFT=KEY7 RIGHT=KEY9 DOWN=KEY8 UP=KEY5 A=KEY6 B=KEY4 HOLD=KEY1 START=KEY3 LIGHTS=NEOPIXEL"
        " SCK=SCK MOSI=MOSI DC=OLED_DC CS=OLED_CS RESET=OLED_RESET BUZZER=SPEAKER SPEAKER_ENABLE=SPEAKER_ENABLE",
        board_id="adafruit_macropad_rp2040",
        display="sh1106",
        bus_speed=10_000_000,
        lights="KEY1 KEY2 KEY3 KEY4 KEY5 KEY6 KEY7 KEY8 KEY9 KEY10 KEY11 KEY12",
    ),
    "picosystem": Board(
        _SWITCHES + " BACKLIGHT=BACKLIGHT",
        board_id="pimoroni_picosystem",
        display="st7789",
        bus_speed=LCD_SPEED,
        panel={"ACCESS": 0x04},
        battery_divider=3,
    ),
    "picopad": Board(
        _SWITCHES + " BACKLIGHT=LCD_BL",
        board_id="pajenicko_picopad",
        display="st7789",
        bus_speed=LCD_SPEED,
        panel={"WIDTH": 320},
        battery_divider=3,
    ),
    "thumby-color": Board(
        "LEFT=BUTTON_LEFT RIGHT=BUTTON_RIGHT DOWN=BUTTON_DOWN UP=BUTTON_UP A=BUTTON_A B=BUTTON_B"
        " HOLD=BUTTON_BUMPER_LEFT START=BUTTON_MENU BUZZER=SPEAKER SPEAKER_ENABLE=SPEAKER_ENABLE"
        " SCK=LCD_SCK MOSI=LCD_MOSI DC=LCD_DC CS=LCD_CS RESET=LCD_RESET BACKLIGHT=LCD_BACKLIGHT",
        board_id="tinycircuits_thumby_color",
        display="gc9107",
        bus_speed=LCD_SPEED,
    ),
    "bonnet": Board("LEFT=D27 RIGHT=D23 DOWN=D22 UP=D17 A=D5 B=D6 START=D4 SDA=SDA SCL=SCL"),
    "none": Board("", rotation=90),
}


def recognise(board_id: str | None, otherwise: str = "pico") -> str:
    """The preset for a board that has no settings."""
    for preset, board in BOARDS.items():
        if board_id and board.board_id == board_id:
            return preset
    return otherwise
