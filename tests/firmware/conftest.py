"""A whole handheld from model parts, running the real firmware on a clock of our own."""

import gc
import importlib
import sys
import time
import types

import pytest

import firmware
from core import loader, words
from sim.board import simulator
from sim.board.oled_chip import Oled
from sim.board.simulator import ModelBus, ModelPin
from tests.core.link.wires import End
from tests.core.test_saves import Flash

PICO = {"LEFT": 10, "RIGHT": 11, "DOWN": 12, "UP": 13, "A": 14, "B": 15, "HOLD": 16, "START": 17}


class Pin:
    def __init__(self):
        self.value = True
        self.levels = []  # as an output
        self.wired_to = ModelPin()


class DigitalInOut:
    def __init__(self, pin):
        self.pin = pin

    value = property(lambda self: self.pin.value)

    @value.setter
    def value(self, level):
        self.pin.value = level
        self.pin.levels.append(level)
        self.pin.wired_to.value = level

    def switch_to_input(self, pull):
        assert pull == "up"

    def switch_to_output(self, value=False):
        self.value = value

    def deinit(self):
        pass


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


class Keys:
    def __init__(self, pins, clock, **_):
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
        self.pins = {name: Pin() for number in range(29) for name in (f"GP{number}", f"D{number}")}
        self.pins |= {"LED": Pin(), "VOLTAGE_MONITOR": Pin(), "SDA": self.pins["D2"], "SCL": self.pins["D3"]}
        self.bus = ModelBus(Oled())
        self.flash = Flash("rp2040")
        self.runtime = types.SimpleNamespace(autoreload=True)
        self.buzzer = types.SimpleNamespace(frequency=0, duty_cycle=0)
        self.battery_reading = 0
        self.free_bytes = 160_000
        self.imported_by_code_py = []
        self.reloads = 0
        self.keys = None
        self.cable = End()
        self.on_sleep = lambda: None

    def power_on(self, settings="", circuitpython=True, preset="pico", run=None):
        """Runs up to the loop, and returns whether it got there."""
        self._patch.setattr(firmware, "ON_BOARD", circuitpython)
        self._install(circuitpython)
        (self._folder / "settings.toml").write_bytes(settings.encode())
        importlib.import_module("firmware.wiring.connect").ON_BOARD = circuitpython

        def stop(loop):
            self.loop, self.app = loop, loop._app

        importlib.import_module("firmware.loop").Loop.run = run or stop
        self.loop = None
        importlib.import_module("firmware.main").main(str(self._folder / "settings.toml"), preset)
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

        def reload():
            self.reloads += 1

        meter = types.SimpleNamespace(deinit=lambda: None, value=self.battery_reading)
        modules = {
            "board": {**self.pins, "board_id": "raspberry_pi_pico"},
            "busio": {"I2C": make_bus, "SPI": make_bus, "UART": lambda *_, **__: self.cable},
            "digitalio": {"DigitalInOut": DigitalInOut, "Pull": types.SimpleNamespace(UP="up")},
            "pwmio": {"PWMOut": lambda *_, **__: self.buzzer},
            "analogio": {"AnalogIn": lambda pin: meter},
            "microcontroller": {"nvm": self.flash} if circuitpython else {},
            "supervisor": {"ticks_ms": lambda: self.now % 2**29, "runtime": self.runtime, "reload": reload},
            "keypad": {"Keys": make_keys, "Event": types.SimpleNamespace} if circuitpython else {},
        }
        for name, contents in modules.items():
            self._patch.setitem(sys.modules, name, types.SimpleNamespace(**contents))
        self._patch.setattr(time, "sleep", self.sleep)
        self._patch.setattr(gc, "mem_free", lambda: self.free_bytes, raising=False)
        self._patch.setattr(gc, "collect", lambda: 0)
        self._patch.setenv("HOME", str(self._folder))
        forget_firmware()
        for name in OurModules():  # so that these are loaded and unloaded as on a board
            if name.startswith(("core.app.screens.", "core.modes.", "core.rules.", "core.bot.", "core.picture.menu_v")):
                importlib.import_module("firmware.module_cache").unload(name)
        importlib.import_module("firmware.main").sys = types.SimpleNamespace(modules=self.imported_by_code_py)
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
