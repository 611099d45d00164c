"""From a wiring to the parts, on model pins."""

import importlib.util
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

from sim.board.lcd_chip import PICOSYSTEM, Lcd
from tests.firmware.conftest import ModelSpi
from tests.helpers import ROOT


def test_reset_is_pulsed_before_a_display_on_i2c_is_probed(model):
    at_first_transfer, writeto = [], model.bus.writeto

    def spy(*arguments, **options):
        at_first_transfer.append(list(model.pins["GP2"].levels))
        writeto(*arguments, **options)

    model.bus.writeto = spy
    assert model.power_on('POCKETMINO_RESET = "GP2"')
    assert at_first_transfer[0] == at_first_transfer[-1] == [True, False, True]


def test_a_picosystem_is_recognised_and_takes_its_display_from_the_console(model, monkeypatch):
    model.be("pimoroni_picosystem")
    pins = model.pins
    model.bus = ModelSpi(Lcd(PICOSYSTEM, awake=True), pins["LCD_DC"], pins["LCD_CS"], pins["LCD_RESET"])
    had_a_bus, install = [], model._install

    def as_a_picosystem(circuitpython):
        install(circuitpython)
        sys.modules["board"].DISPLAY = object()

    model._install = as_a_picosystem
    displayio = SimpleNamespace(release_displays=lambda: had_a_bus.append(hasattr(model, "bus_pins")))
    monkeypatch.setitem(sys.modules, "displayio", displayio)
    model.battery_reading = 65535 * 3700 // 3300 // 3
    assert model.power_on() and had_a_bus == [False] and model.bus_pins == (pins["LCD_SCLK"], pins["LCD_MOSI"])
    assert model.app.host.battery() == 2
    model.tap("SW_A")
    model.run(2500)
    x, picture = model.app.screen.game.piece.x, model.bus.chip.image()
    model.tap("SW_LEFT")
    assert model.app.screen.game.piece.x == x - 1 and model.bus.chip.on and model.bus.chip.image() != picture
    assert not model.bus.chip.ignored


def test_an_st7789_with_no_cs_pin_is_driven_in_mode_3(model):
    model.bus = ModelSpi(Lcd(), model.pins["GP8"], reset=model.pins["GP12"])
    assert model.power_on('POCKETMINO_PRESET = "pico-lcd-1.3"\nPOCKETMINO_CS = "none"')
    assert model.bus.mode == 3 and model.bus.chip.image().getbbox() and not model.bus.chip.ignored


@pytest.mark.skipif(sys.platform != "linux" or bool(importlib.util.find_spec("gpiod")), reason="needs Linux, no gpiod")
def test_on_a_raspberry_pi_without_gpiod_one_line_says_what_to_install():
    as_a_pi = os.environ | {"BLINKA_FORCECHIP": "BCM2XXX", "BLINKA_FORCEBOARD": "RASPBERRY_PI_5"}
    keyboard, terminal = os.openpty()  # on which Blinka would ask a question, and wait
    handheld = [sys.executable, "-m", "sim", "handheld"]
    done = subprocess.run(
        handheld, stdin=terminal, stdout=terminal, stderr=subprocess.PIPE, env=as_a_pi, cwd=ROOT, timeout=30
    )
    os.close(keyboard)
    os.close(terminal)
    assert done.returncode == 2 and done.stderr.count(b"\n") == 1 and b"pip install 'gpiod" in done.stderr
