"""Saying what is wrong: on the console, and on the display if there is one."""

from __future__ import annotations

import gc
import traceback
from time import sleep

import board
from digitalio import DigitalInOut

from core.loader import load
from core.picture.notice import draw_notice
from core.words import say
from firmware import ON_BOARD
from firmware.parts import OFF
from firmware.wiring.connect import open_display

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.picture.surface import Surface
    from firmware.parts import AnyDisplay
    from firmware.wiring import Wiring

_TRIES_A_MESSAGE = 20
_SHOWN_SECONDS, _RESTART_SECONDS = 120, 4


def wait_for_display(wiring: Wiring, display: AnyDisplay | None) -> AnyDisplay:
    """Name the pins to check, blink the LED and keep trying."""
    keys = ("SCK", "MOSI", "DC", "CS") if wiring.uses_spi() else ("SDA", "SCL")
    pins = ", ".join([f"{key} to {wiring.pins[key]}" for key in keys])
    led = _led()
    tries = 0
    while True:
        try:
            display = display or open_display(wiring)
            if display.connect():
                break
            cause = "nothing answers at 0x3C or 0x3D"
        except (RuntimeError, ValueError, OSError) as error:
            cause = str(error)
        if tries % _TRIES_A_MESSAGE == 0:  # again and again, for a console that is opened later
            print(f"No display: {cause}. Check {pins}, VCC to 3.3 V and GND.")
        tries += 1
        if led:
            led.value = tries % 2 == 1
        sleep(0.25)
    if led:
        led.deinit()
    return display


def report_settings(wiring: Wiring) -> None:
    for error in wiring.errors:
        print("settings.toml:", error)
    try:
        display = open_display(wiring)
    except (KeyError, RuntimeError, ValueError, OSError):  # the display's own settings may be the wrong ones
        display = None
    if display and display.connect():
        lines = ["SETTINGS.TOML"] + [error.replace("POCKETMINO_", "") for error in wiring.errors]
        _show(lines, display, display.canvas())
    if not ON_BOARD:
        raise SystemExit(1)


def report_crash(error: Exception, display: AnyDisplay, canvas: Surface) -> None:
    gc.collect()
    traceback.print_exception(error)
    if display.connected or display.connect():
        _show([say("sorry"), type(error).__name__, str(error), say("switch-off")], display, canvas)
    if not ON_BOARD:
        raise SystemExit(1)


def report_small_board(free: int, needed: int, display: AnyDisplay, canvas: Surface) -> None:
    print(f"This board has too little memory: {free} bytes are free, and Pocketmino needs {needed}.")
    _show([say("too-little-memory", free // 1000, needed // 1000)], display, canvas)


def report_no_memory(is_kept: bool, display: AnyDisplay, canvas: Surface) -> None:
    """Then start again, which also empties the table of names."""
    print("Pocketmino ran out of memory, and starts again.", "The game is kept." if is_kept else "")
    _show([say("out-of-memory"), say("game-kept" if is_kept else "game-not-kept")], display, canvas, _RESTART_SECONDS)
    if not ON_BOARD:
        raise SystemExit(1)
    load("supervisor", "reload")()


def _show(paragraphs: list[str], display: AnyDisplay, canvas: Surface, seconds: int = _SHOWN_SECONDS) -> None:
    draw_notice(canvas, paragraphs)
    display.set_light(2)
    if ON_BOARD:  # saving a file ends the wait, with a restart
        sleep(seconds)
        display.set_light(OFF)


def _led() -> DigitalInOut | None:
    pin = getattr(board, "LED", None)
    if pin is None:
        return None
    led = DigitalInOut(pin)
    led.switch_to_output()
    return led
