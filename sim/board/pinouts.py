"""The pins of the boards that we know, and what each can do. A board finds this out by trying; `check` looks here."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import product

from firmware.wiring import Wiring
from firmware.wiring.keys import STICK_KEYS

Problem = tuple[list[str], str]  # the keys at fault, and what is wrong


@dataclass(frozen=True)
class Pinout:
    """The pins of one model of board."""

    title: str
    gpios: dict[str, int]  # the GPIO number for each name in `board`; a pin's usual name comes first
    chip: str = "rp2040"
    spare: tuple[int, ...] = ()  # the GPIOs that an owner can wire something to

    def free(self, used: Iterable[str]) -> dict[str, int]:
        """The spare pins that aren't among these, by their usual names."""
        names = {number: name for name, number in reversed(self.gpios.items())}
        taken = {self.gpios[name] for name in used}
        return {names[number]: number for number in self.spare if number not in taken}


def _named(text: str) -> dict[str, int]:
    return {name: int(number) for name, number in (pair.split("=") for pair in text.split())}


_HEADER = (*range(23), 26, 27, 28)
_PICO_W = {f"GP{number}": number for number in _HEADER}
_PICO_W |= _named("A0=26 A1=27 A2=28 A3=29 VOLTAGE_MONITOR=29 GP26_A0=26 GP27_A1=27 GP28_A2=28")
_PICO = _PICO_W | _named("GP23=23 GP24=24 GP25=25 SMPS_MODE=23 VBUS_SENSE=24 LED=25")
_MACROPAD = {f"KEY{number}": number for number in range(1, 13)} | _named(
    "ENCODER_SWITCH=0 BUTTON=0 LED=13 SPEAKER_ENABLE=14 SPEAKER=16 ENCODER_A=17 ROTA=17 ENCODER_B=18 ROTB=18"
    " NEOPIXEL=19 SDA=20 SCL=21 OLED_CS=22 OLED_RESET=23 OLED_DC=24 SCK=26 MOSI=27 MISO=28"
)
_PICOSYSTEM = _named(
    "GP0=0 TX=0 GP1=1 RX=1 VBUS_DETECT=2 LCD_RESET=4 LCD_CS=5 LCD_SCLK=6 LCD_MOSI=7 LCD_VSYNC=8 LCD_DC=9 AUDIO=11"
    " BACKLIGHT=12 LED_G=13 LED_R=14 LED_B=15 SW_Y=16 SW_X=17 SW_A=18 SW_B=19 SW_DOWN=20 SW_RIGHT=21 SW_LEFT=22"
    " SW_UP=23 CHARGE_STAT=24 BAT_SENSE=26"
)
_PICOPAD = {f"GP{number}": number for number in _HEADER} | _named(
    "D0=26 D1=14 D2=1 D3=0 D4=27 D5=28 A0=26 A1=27 A2=28 TX=0 RX=1 SDA=0 SCL=1 SW_RIGHT=2 SW_LEFT=3 SW_UP=4 SW_DOWN=5"
    " SW_B=6 SW_A=7 SW_Y=8 SW_X=9 AUDIO=15 LCD_BL=16 LCD_DC=17 LCD_SCLK=18 LCD_MOSI=19 LCD_RESET=20 LCD_CS=21"
    " BAT_SENSE=29"
)
_THUMBY_COLOR = _named(
    "BUTTON_LEFT=0 BUTTON_UP=1 BUTTON_RIGHT=2 BUTTON_DOWN=3 LCD_RESET=4 RUMBLE=5 BUTTON_BUMPER_LEFT=6 LCD_BACKLIGHT=7"
    " LED_G=10 LED_R=11 LED_B=12 LCD_DC=16 LCD_CS=17 LCD_SCK=18 LCD_MOSI=19 SPEAKER_ENABLE=20 BUTTON_A=21"
    " BUTTON_BUMPER_RIGHT=22 SPEAKER=23 CHARGE_STAT=24 BUTTON_B=25 BUTTON_MENU=26 VOLTAGE_MONITOR=29"
)
_XIAO = _named(
    "D0=26 D1=27 D2=28 D3=29 D4=6 D5=7 D6=0 D7=1 D8=2 D9=4 D10=3 A0=26 A1=27 A2=28 A3=29 SDA=6 SCL=7 TX=0 RX=1 SCK=2"
    " MISO=4 MOSI=3 LED_GREEN=16 LED_RED=17 LED_BLUE=25 LED=25 NEOPIXEL=12 NEOPIXEL_POWER=11"
)
_RASPBERRY_PI = {f"D{number}": number for number in range(28)}
_RASPBERRY_PI |= _named("SDA=2 SCL=3 CE1=7 CE0=8 MISO=9 MOSI=10 SCLK=11 SCK=11 TX=14 RX=15")

PINOUTS = {
    "raspberry_pi_pico": Pinout("Pico", _PICO, spare=_HEADER),
    "raspberry_pi_pico_w": Pinout("Pico W", _PICO_W, spare=_HEADER),
    "raspberry_pi_pico2": Pinout("Pico 2", _PICO, "rp2350", _HEADER),
    "raspberry_pi_pico2_w": Pinout("Pico 2 W", _PICO_W, "rp2350", _HEADER),
    "seeeduino_xiao_rp2040": Pinout("XIAO RP2040", _XIAO, spare=(26, 27, 28, 29, 6, 7, 0, 1, 2, 4, 3)),
    "adafruit_macropad_rp2040": Pinout("MacroPad", _MACROPAD, spare=(20, 21)),
    "pimoroni_picosystem": Pinout("PicoSystem", _PICOSYSTEM, spare=(0, 1)),
    "pajenicko_picopad": Pinout("Picopad", _PICOPAD, spare=(0, 1, 14, 26, 27, 28)),
    "tinycircuits_thumby_color": Pinout("Thumby Color", _THUMBY_COLOR, "rp2350"),
}
RASPBERRY_PI = Pinout("Raspberry Pi", _RASPBERRY_PI, "bcm", tuple(range(2, 28)))


@dataclass(frozen=True)
class _Ability:
    """A use of pins that the chip allows only on some of them, such as an I2C bus."""

    keys: tuple[str, ...]
    purpose: str
    works: Callable[..., bool]  # given the keys' GPIO numbers


def problems(wiring: Wiring, pinout: Pinout) -> list[Problem]:
    """Pins that the chip can't use for their purpose, each with some that it could."""
    if not pinout.chip.startswith("rp2"):
        return []
    gpios = {key: pinout.gpios[name] for key, name in wiring.pins.items()}
    found = []
    for ability in _abilities(pinout.chip):
        numbers = [gpios[key] for key in ability.keys if key in gpios]
        if len(numbers) == len(ability.keys) and not ability.works(*numbers):
            free = pinout.free(name for key, name in wiring.pins.items() if key not in ability.keys)
            names = {number: name for name, number in free.items()}
            choices = [choice for choice in product(names, repeat=len(numbers)) if ability.works(*choice)]
            choices.sort(key=lambda choice: (len(set(choice) - set(numbers)), max(choice) - min(choice)))
            given = " with ".join(f"{key} {wiring.pins[key]}" for key in ability.keys)
            offers = " or ".join(" with ".join(names[number] for number in choice) for choice in choices[:3])
            advice = f"{offers} would work" if offers else "no free pin can"
            found.append((list(ability.keys), f"{given} can't {ability.purpose}; {advice}"))
    return found


def _abilities(chip: str) -> list[_Ability]:
    serial_step = 2 if chip == "rp2350" else 4

    def is_serial(tx: int, rx: int) -> bool:
        return (tx % serial_step, rx % serial_step) == (0, 1) and (tx + 4) // 8 % 2 == (rx + 4) // 8 % 2

    return [
        _Ability(("SDA", "SCL"), "make an I2C bus", lambda sda, scl: sda % 2 == 0 and scl % 4 == sda % 4 + 1),
        _Ability(("SCK", "MOSI"), "make an SPI bus", lambda sck, mosi: (sck & 11, mosi & 11) in ((2, 3), (10, 11))),
        _Ability(("LINK_TX", "LINK_RX"), "make a serial port", is_serial),
        *(_Ability((key,), "measure a voltage", lambda pin: pin >= 26) for key in ("BATTERY", *STICK_KEYS)),
    ]
