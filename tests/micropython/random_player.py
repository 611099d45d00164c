"""Run by MicroPython: boots the firmware on stand-in hardware, presses buttons at random, and prints the outputs.

Its arguments are a seed, a preset and a number of boots. It names nothing inside the program but `main`, so the built
program and the plain one must print the same.
"""

import builtins
import gc
import random
import sys
from binascii import crc32

SEED, PRESET, BOOTS = int(sys.argv[1]), sys.argv[2], int(sys.argv[3])
PINS = {  # left, right, down, up, A, B, hold, start
    "pico": "GP10 GP11 GP12 GP13 GP14 GP15 GP16 GP17",
    "pico-lcd-1.3": "GP16 GP20 GP18 GP2 GP15 GP17 GP19 GP21",
}
LEFT, RIGHT, DOWN, UP, A, B, HOLD, START = PINS[PRESET].split()
now = wire = 0
edges = []  # the presses and releases still to come in this boot, the last first
real_open = open


class PowerOff(BaseException):
    pass


class Part:
    """A stand-in for a module or an object, with the given attributes."""

    def __init__(self, **attributes):
        for name, value in attributes.items():
            setattr(self, name, value)


def nothing(*arguments, **keywords):
    return True


def crash(error):
    raise error


def sleep(seconds):
    global now
    now += max(8, int(seconds * 1000))  # longer than the shortest naps, which makes the test quicker
    if not edges:
        raise PowerOff


def send(data, start=0, end=None):
    global wire
    wire = crc32(bytes(data[start:end]), wire)


class Output:
    """A pin or a PWM output. The buzzer's tones are printed, and the levels of the others count as display bytes."""

    def __init__(self, pin, **keywords):
        object.__setattr__(self, "pin", pin)

    value = True  # as an input: no button is held at power-on
    deinit = nothing

    def __setattr__(self, name, value):
        if name == "pull":
            return
        if self.pin == "GP18":
            print(now, "sound", name, value)
        else:
            send(f"{self.pin} {name} {value}".encode())

    def switch_to_output(self, value):
        self.value = value


class Events:
    overflowed = False

    def __init__(self, pins):
        self.pins = pins

    def __bool__(self):
        return bool(edges) and edges[-1][0] <= now

    def get_into(self, event):
        if not self:
            return False
        event.timestamp, pin, event.pressed = edges.pop()
        event.key_number = self.pins.index(pin)
        print(now, "display", wire, "saves", crc32(nvm))
        return True


def open_on_drive(path, mode="r"):
    if path.startswith("/firmware"):  # a board's path for the second copy of the saves, which this one lacks
        raise OSError(2)
    return real_open(path, mode)


def pick(*choices):
    return choices[random.getrandbits(16) % len(choices)]


def taps():
    """A way down through the menus, moves in whatever game that leads to, and a way out through the pause menu."""
    for rows in ((0, 1, 1, 2, 2, 2, 3, 4, 5), (0, 0, 0, 1, 2, 3, 4, 5), range(6), range(4), (0, 0, 1)):
        yield from [DOWN] * pick(*rows)
        yield pick(A, A, A, A, A, A, RIGHT)
    yield from [HOLD] * 25  # while a game counts in
    for _ in range(pick(20, 90)):
        yield pick(LEFT, LEFT, RIGHT, RIGHT, DOWN, UP, UP, A, B, HOLD)
    yield START
    for _ in range(20):
        yield pick(UP, UP, DOWN, A, A, A, B, START)


nvm = bytearray(b"\xff" * 4096)
bus = Part(try_lock=nothing, unlock=nothing, configure=nothing, write=send, in_waiting=0)
bus.writeto = lambda address, data, **part: send(data, **part)
HARDWARE = {
    "sys": Part(modules=sys.modules, implementation=Part(name="circuitpython", version=(0, 0, 0)), platform=""),
    "gc": Part(collect=nothing, threshold=nothing, mem_free=lambda: 200_000),
    "os": Part(uname=lambda: ("rp2040",), urandom=lambda size: bytes([random.getrandbits(8) for _ in range(size)])),
    "time": Part(sleep=sleep),
    "storage": Part(),
    "memorymap": Part(AddressRange=None),
    "traceback": Part(print_exception=crash),
    "supervisor": Part(ticks_ms=lambda: now, runtime=Part(), reload=lambda: crash(PowerOff())),
    "microcontroller": Part(Pin=str, nvm=nvm, cpu=Part(uid=b"12345678")),
    "board": Part(board_id="raspberry_pi_pico", **{f"GP{number}": f"GP{number}" for number in range(29)}),
    "busio": Part(**{kind: lambda *pins, **settings: bus for kind in ("I2C", "SPI", "UART")}),
    "digitalio": Part(DigitalInOut=Output, Pull=Part(UP=1)),
    "analogio": Part(AnalogIn=lambda pin: crash(ValueError())),
    "pwmio": Part(PWMOut=Output),
    "keypad": Part(Event=Part, Keys=lambda pins, **settings: Part(events=Events(pins), reset=nothing)),
}
HARDWARE["os"].stat = lambda path: open_on_drive("/firmware")  # the drive has no file that this is asked about
HARDWARE["os"].listdir = lambda folder: []
builtins.open = open_on_drive
random.seed(SEED)
for _ in range(BOOTS):
    at = now + 500
    for pin in taps():
        edges += [(at, pin, True), (at + pick(30, 30, 30, 250), pin, False)]
        at = edges[-1][0] + 50
    edges.reverse()
    sys.modules.clear()
    sys.modules.update(HARDWARE)
    gc.collect()
    try:
        __import__("firmware.main").main.main("no-settings.toml", PRESET)
    except PowerOff:
        print(now, "off")
