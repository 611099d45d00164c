"""A whole handheld from model parts, running the real firmware on a clock of our own."""

import gc
import importlib
import os
import sys
import time
import types
from contextlib import suppress

import pytest

import firmware
from core import loader, words
from sim.board import simulator
from sim.board.oled_chip import Oled
from sim.board.pinouts import PINOUTS, RASPBERRY_PI
from sim.board.simulator import ModelBus, ModelPin
from tests.core.link.wires import End
from tests.core.test_saves import Flash

PICO = {"LEFT": 10, "RIGHT": 11, "DOWN": 12, "UP": 13, "A": 14, "B": 15, "HOLD": 16, "START": 17}


class Reload(BaseException):
    """Ends the program, as `supervisor.reload` does."""


class Pin:
    def __init__(self):
        self.value = True  # False if something grounds it
        self.has_pull_up = False
        self.volts = None  # from a thumbstick
        self.is_analogue = self.is_claimed = False
        self.levels = []  # as an output
        self.wired_to = ModelPin()


class Claim:
    """As on a board, a pin has one user at a time."""

    def __init__(self, *pins):
        if any(pin.is_claimed for pin in pins):
            raise ValueError("pin in use")
        self._pins = pins
        for pin in pins:
            pin.is_claimed = True

    def deinit(self):
        for pin in self._pins:
            pin.is_claimed = False


class AnalogIn(Claim):
    def __init__(self, pin):
        if not pin.is_analogue:
            raise ValueError("Invalid pin")
        super().__init__(pin)
        self.pin = pin

    value = property(lambda self: int(65535 * (0.6 if self.pin.volts is None else self.pin.volts) / 3.3))


class DigitalInOut(Claim):
    def __init__(self, pin):
        super().__init__(pin)
        self.pin, self.pull = pin, None

    @property
    def value(self):
        if self.pin.volts is not None:
            return self.pin.volts > 2  # between 0.8 and 2 V, a real pin may read either way
        return self.pin.value and (self.pull != "down" or self.pin.has_pull_up)

    @value.setter
    def value(self, level):
        self.pin.value = level
        self.pin.levels.append(level)
        self.pin.wired_to.value = level

    def switch_to_input(self, pull):
        self.pull = pull

    def switch_to_output(self, value=False):
        self.value = value


class I2C(Claim):
    """An RP2040's bus. Only on the pins that the display is wired to does anything answer."""

    def __init__(self, model, scl, sda):
        numbers = [next(number for number in range(30) if model.gpios[number] is pin) for pin in (sda, scl)]
        if numbers[0] % 2 or numbers[1] % 4 != numbers[0] % 4 + 1:
            raise ValueError("Invalid pins")
        if not (sda.has_pull_up and scl.has_pull_up):
            raise RuntimeError("No pull up found on SDA or SCL; check your wiring")
        super().__init__(scl, sda)
        self._bus = model.bus if (sda, scl) == model.display_pins else ModelBus(Oled(address=0x68))

    def __getattr__(self, name):
        return getattr(self._bus, name)


class Events(list):
    overflowed = False

    def get_into(self, event):
        if not self:
            return False
        event.key_number, event.pressed, event.timestamp = self.pop(0)
        return True

    def clear(self):
        super().clear()
        self.overflowed = False


class Keys(Claim):
    def __init__(self, pins, clock, **_):
        super().__init__(*pins)
        self.pins, self.events, self._clock = pins, Events(), clock
        self.down = [not pin.value for pin in pins]  # as on a board, these give no event

    def reset(self):
        self.down = [False] * len(self.pins)
        self.scan(self._clock())

    def scan(self, now):
        for number, pin in enumerate(self.pins):
            if pin.value == self.down[number]:
                self.down[number] = not pin.value
                self.events.overflowed |= len(self.events) == 64
                self.events[64:] = []
                self.events += [(number, not pin.value, now)] * (len(self.events) < 64)


class ModelSpi(simulator.ModelSpi):
    """A bus whose other pins are wired to these of the board's."""

    def __init__(self, chip, dc, cs=None, reset=None):
        super().__init__(chip)
        for pin, end in ((dc, self.dc), (cs, self.cs), (reset, self.reset)):
            if pin:
                pin.wired_to = end


class Model:
    def __init__(self, monkeypatch, folder):
        self._patch, self._folder = monkeypatch, folder
        self.now = 2**29 - 3000  # the clock wraps in every test
        self.gpios = [Pin() for _ in range(30)]
        for pin in self.gpios[26:]:
            pin.is_analogue = True
        self.be("raspberry_pi_pico")
        self.display_pins = ()
        self.wire_display("GP4", "GP5")
        self.bus = ModelBus(Oled())
        self.flash = Flash("rp2040")
        self.runtime = types.SimpleNamespace(autoreload=True)
        self.buzzer = types.SimpleNamespace(frequency=0, duty_cycle=0)
        self.battery_reading = 0
        self.chip = "rp2040"
        self.free_bytes = 160_000
        self.imported_by_code_py = []
        self.reloads = 0
        self.keys = None
        self.cable = End()
        self.on_sleep = self.on_bus = lambda *_: None

    def be(self, board_id):
        self.board_id = board_id
        pinout = PINOUTS.get(board_id, RASPBERRY_PI)
        self.pins = {name: self.gpios[number] for name, number in pinout.gpios.items()}

    def wire_display(self, sda, scl):
        for pin in self.display_pins:
            pin.has_pull_up = False
        self.display_pins = (self.pins[sda], self.pins[scl])
        for pin in self.display_pins:
            pin.has_pull_up = True

    def power_on(self, settings="", circuitpython=True, preset="pico", run=None):
        """Runs up to the loop, and returns whether it got there."""
        self._patch.setattr(firmware, "ON_BOARD", circuitpython)
        if preset == "bonnet":
            self.be("RASPBERRY_PI_5")
            self.wire_display("SDA", "SCL")
        for pin in self.gpios:
            pin.is_claimed = False
        self.keys = None
        self._install(circuitpython)
        (self._folder / "settings.toml").write_bytes(settings.encode())
        importlib.import_module("firmware.wiring.connect").ON_BOARD = circuitpython

        def stop(loop):
            self.loop, self.app = loop, loop._app

        importlib.import_module("firmware.loop").Loop.run = run or stop
        self.loop = None
        with suppress(Reload):
            importlib.import_module("firmware.main").main((self._folder / "settings.toml").as_posix(), preset)
        return self.loop is not None

    def run(self, ms):
        end = self.now + ms
        while self.now < end:
            self.loop.step()

    def sleep(self, seconds):
        for _ in range(max(1, round(seconds * 1000))):
            self.now += 1
            self.bus.now = self.now
            if self.keys:
                self.keys.scan(self.now % 2**29)
        self.on_sleep()

    def set(self, button, down):
        self.pins[f"GP{PICO[button]}" if button in PICO else button].value = not down

    def tap(self, buttons):
        for button in buttons.split():
            for down in (True, False):
                self.set(button, down)
                self.run(20)

    def start(self):
        self.tap("A")
        self.run(900)
        return self.app.screen.game

    def _install(self, circuitpython):
        def make_keys(pins, **options):
            self.keys = Keys(pins, lambda: self.now % 2**29, **options)
            return self.keys

        def make_bus(*pins, frequency=None):
            self.bus_pins, self.frequency = pins, frequency
            self.bus.now = self.now
            return self.bus

        def make_i2c(scl, sda, frequency):
            make_bus(scl, sda, frequency=frequency)
            self.on_bus(scl, sda)
            return I2C(self, scl, sda)

        def reload():
            self.reloads += 1
            raise Reload

        for name in {"VOLTAGE_MONITOR", "BAT_SENSE"} & set(self.pins):
            self.pins[name].volts = 3.3 * self.battery_reading / 65535
        modules = {
            "board": {**self.pins, "board_id": self.board_id},
            "busio": {"I2C": make_i2c, "SPI": make_bus, "UART": lambda *_, **__: self.cable},
            "digitalio": {"DigitalInOut": DigitalInOut, "Pull": types.SimpleNamespace(UP="up", DOWN="down")},
            "pwmio": {"PWMOut": lambda *_, **__: self.buzzer},
            "analogio": {"AnalogIn": AnalogIn},
            "microcontroller": {"nvm": self.flash, "Pin": Pin} if circuitpython else {},
            "supervisor": {"ticks_ms": lambda: self.now % 2**29, "runtime": self.runtime, "reload": reload},
            "keypad": {"Keys": make_keys, "Event": types.SimpleNamespace} if circuitpython else {},
        }
        for name, contents in modules.items():
            self._patch.setitem(sys.modules, name, types.SimpleNamespace(**contents))
        self._patch.setattr(time, "sleep", self.sleep)
        self._patch.setattr(gc, "mem_free", lambda: self.free_bytes, raising=False)
        self._patch.setattr(gc, "collect", lambda: 0)
        for home in ("HOME", "USERPROFILE"):
            self._patch.setenv(home, str(self._folder))
        forget_firmware()
        for name in OurModules():  # so that these are loaded and unloaded as on a board
            if name.startswith(("core.app.screens.", "core.modes.", "core.rules.", "core.bot.", "core.picture.menu_v")):
                importlib.import_module("firmware.module_cache").unload(name)
        importlib.import_module("firmware.main").sys = types.SimpleNamespace(modules=self.imported_by_code_py)
        if not hasattr(os, "uname"):  # as on Windows
            self._patch.setattr(os, "uname", lambda: ["Linux"], raising=False)
        if circuitpython:
            importlib.import_module("firmware.wiring.display_search").os = types.SimpleNamespace(
                uname=lambda: [self.chip]
            )
        cache = importlib.import_module("firmware.module_cache")
        importlib.import_module("firmware.residency").sys = cache.sys = types.SimpleNamespace(modules=OurModules())


class OurModules:
    """`sys.modules`, as far as the board's own code goes."""

    def __iter__(self):
        return iter([name for name in sys.modules if name.startswith(("core.", "firmware."))])

    def __delitem__(self, name):
        del sys.modules[name]

    def get(self, name):
        return sys.modules.get(name)


def forget_firmware():
    for name in [name for name in sys.modules if name.startswith("firmware.")]:
        del sys.modules[name]
        vars(firmware).pop(name.split(".")[1], None)


@pytest.fixture
def model(monkeypatch, tmp_path):
    real = {name: sys.modules[name] for name in OurModules()}
    yield Model(monkeypatch, tmp_path)
    forget_firmware()
    loader.collectors.clear()
    words.whole_table.clear()
    sys.modules.update(real)
    for name, module in real.items():
        package, _, attribute = name.rpartition(".")
        setattr(sys.modules[package], attribute, module)
