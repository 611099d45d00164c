"""The model displays refuse what the real chips would."""

import pytest

from sim.board.lcd_chip import Lcd
from sim.board.oled_chip import Oled
from sim.board.simulator import ModelSpi

RESET, SLEEP, WAKE, INVERT, SHOW, PIXELS, FORMAT = 0x01, 0x10, 0x11, 0x21, 0x29, 0x2C, 0x3A
TOO_SOON = "too soon after a reset, sleep or wake"


def send(bus, command, *arguments, then_ms=0):
    for is_data, data in ((False, [command]), (True, arguments)):
        bus.dc.value = is_data
        bus.write(bytes(data))
    bus.now += then_ms


def start(bus, *, cs_in_reset, after_reset_ms, mode=0):
    """Reset the chip, draw a pixel, which takes as long as a title would, and wake it. Returns whether that shows."""
    bus.configure(baudrate=62_500_000, polarity=mode >> 1, phase=mode & 1)
    bus.cs.value, bus.reset.value = cs_in_reset, False
    bus.now += 1
    bus.reset.value = True
    bus.now += after_reset_ms
    bus.cs.value = False
    send(bus, FORMAT, 5)
    send(bus, INVERT)
    send(bus, PIXELS, 0xFF, 0xFF, then_ms=300)
    send(bus, WAKE, then_ms=6)
    send(bus, SHOW)
    return bus.chip.on and bus.changes == 1


@pytest.mark.parametrize(
    ("cs_in_reset", "mode", "after_reset_ms", "awake", "shows"),
    [
        (False, 0, 6, False, False),  # as the second release drove it
        (False, 0, 120, False, False),
        (False, 3, 120, False, True),
        (True, 0, 4, False, False),
        (True, 0, 6, False, True),
        (True, 0, 6, True, False),
        (True, 0, 119, True, False),
        (True, 0, 120, True, True),
        (True, 1, 120, False, False),
        (True, 2, 120, False, False),
    ],
)
def test_an_st7789_starts_only_with_the_right_cs_mode_and_wait(cs_in_reset, mode, after_reset_ms, awake, shows):
    bus = ModelSpi(Lcd(awake=awake))
    assert start(bus, cs_in_reset=cs_in_reset, after_reset_ms=after_reset_ms, mode=mode) == shows
    assert bool(bus.chip.ignored) != shows


@pytest.mark.parametrize("first", [RESET, SLEEP, WAKE])
def test_an_st7789_needs_5_ms_before_a_command_and_120_before_a_sleep_or_wake(first):
    bus = ModelSpi(Lcd(awake=first == SLEEP))
    bus.cs.value, bus.cs.value = True, False
    send(bus, first, then_ms=4)
    awake = bus.chip.awake
    send(bus, INVERT, then_ms=1)
    assert not bus.chip.inverted and bus.chip.ignored == {TOO_SOON: 1}
    send(bus, INVERT, then_ms=114)
    send(bus, SLEEP if awake else WAKE, then_ms=1)
    assert bus.chip.inverted and bus.chip.awake == awake
    send(bus, SLEEP if awake else WAKE)
    assert bus.chip.awake != awake


@pytest.mark.parametrize(("chip", "invert"), [(Lcd, INVERT), (Oled, 0xA7)])
@pytest.mark.parametrize("fault", ["CS is high", "RESET is low", "out of step after a glitch"])
def test_a_chip_takes_nothing_until_the_fault_on_its_pins_ends(chip, invert, fault):
    bus = ModelSpi(chip())
    bus.cs.value = True
    bus.cs.value, bus.reset.value = fault == "CS is high", fault != "RESET is low"
    if "glitch" in fault:
        bus.port.glitch()
    send(bus, invert, then_ms=1)
    assert not bus.chip.inverted and bus.chip.ignored == {fault: 1}
    bus.cs.value = bus.reset.value = True
    bus.cs.value, bus.now = False, 200
    send(bus, invert)
    assert bus.chip.inverted


@pytest.mark.parametrize(("chip", "supply_off"), [("ssd1306", b"\x8d\x10"), ("sh1106", b"\xad\x8a")])
def test_an_oled_is_dark_without_its_supply_or_at_contrast_0(chip, supply_off):
    def is_lit(commands):
        oled = Oled(chip)
        oled.transfer(b"\x00" + b"\x8d\x14" * (chip == "ssd1306") + b"\xa7\xaf" + commands)
        return any(map(any, oled.pixels()))

    assert is_lit(b"\x81\x01") and not is_lit(b"\x81\x00") and not is_lit(supply_off)
