"""Says what is wrong: on the console, on the display if there is one, and by blinking the LED.

On a board each report returns to code.py, which goes on blinking. On a Raspberry Pi it ends the program.
"""

from __future__ import annotations

import gc
import traceback
from time import sleep

from core.picture.notice import draw_notice
from core.words import say
from firmware import ON_BOARD
from firmware.parts import OFF
from firmware.parts.status_led import open_led
from firmware.wiring.connect import open_display
from firmware.wiring.keys import is_guess

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.picture.surface import Surface
    from core.saves.journal import Journal
    from firmware.parts import AnyDisplay
    from firmware.wiring import Wiring

_TRIES_A_MESSAGE = 20
_SHOWN_SECONDS, _RESTART_SECONDS, _RULES_SECONDS = 120, 4, 10
_STEPS_A_SECOND = 4  # at each, the LED goes on or off


def wait_for_display(wiring: Wiring, display: AnyDisplay | None, journal: Journal | None = None) -> AnyDisplay:
    """Look on other pins, name those to check, blink the LED and keep trying."""
    keys = ("SCK", "MOSI", "DC", "CS") if wiring.uses_spi() else ("SDA", "SCL")
    pins = ", ".join([f"{key} to {wiring.pins[key]}" for key in keys if key in wiring.pins]) or "SDA, SCL"
    led = open_led(wiring)
    tries = 0
    try:
        while True:
            try:
                display = display or open_display(wiring)
                if display.connect():
                    return display
                cause = "nothing answers at 0x3C or 0x3D"
            except (RuntimeError, ValueError, OSError) as error:
                cause = str(error)
            if _may_search(wiring):
                display = _search(wiring, journal)  # which lets go of the last one's bus
                if display:
                    return display
            if tries % _TRIES_A_MESSAGE == 0:  # it is repeated for a console that is opened later
                print(f"No display: {cause}. Check {pins}, VCC to 3.3 V and GND.")
            tries += 1
            if led:
                led.value = tries % 2 == 1
            sleep(1 / _STEPS_A_SECOND)
    finally:
        if led:
            led.deinit()


def _may_search(wiring: Wiring) -> bool:
    return ON_BOARD and not wiring.uses_spi() and is_guess(wiring, "SDA") and is_guess(wiring, "SCL")


def _search(wiring: Wiring, journal: Journal | None) -> AnyDisplay | None:
    from firmware.wiring.display_search import search

    return search(wiring, journal)


def report_settings(wiring: Wiring) -> None:
    """List the mistakes in settings.toml."""
    for error in wiring.errors:
        print("settings.toml:", error)
    try:
        display = open_display(wiring)
    except (KeyError, RuntimeError, ValueError, OSError):  # the display's own settings may be the wrong ones
        display = None
    if not (display and display.connect()):
        display = _search(wiring, None) if _may_search(wiring) else None
    if display:
        lines = ["SETTINGS.TOML"] + [error.replace("POCKETMINO_", "") for error in wiring.errors]
        _show(lines, display, display.canvas())
    if not ON_BOARD:
        raise SystemExit(1)


def report_failed_start(error: Exception, settings: str, preset: str, journal: Journal | None = None) -> None:
    """Report an error from before the display was looked for, such as a missing file or a syntax error."""
    gc.collect()
    traceback.print_exception(error)  # first, since the search for the display may never end
    from firmware.power_on import find_parts

    found = find_parts(settings, preset, False, journal)
    if found:
        _show_error(error, found[1], found[2])


def report_crash(error: Exception, display: AnyDisplay, canvas: Surface) -> None:
    """Report an error that has stopped the game."""
    gc.collect()
    traceback.print_exception(error)
    _show_error(error, display, canvas)


def report_rules(failure: tuple[str, BaseException], display: AnyDisplay, canvas: Surface) -> None:
    """Report a mistake in the owner's rules."""
    path, error = failure
    print(f"{path} can't be played:")
    traceback.print_exception(error)
    lines = [say("rules-left-out"), _place_of(error, path) or path, type(error).__name__, str(error)]
    _show(lines, display, canvas, _RULES_SECONDS)


def report_small_board(free: int, needed: int, display: AnyDisplay, canvas: Surface) -> None:
    print(f"This board has too little memory: {free} bytes are free, and Pocketmino needs {needed}.")
    _show([say("too-little-memory", free // 1000, needed // 1000)], display, canvas)


def report_no_memory(is_kept: bool, display: AnyDisplay, canvas: Surface) -> None:
    """Say that memory has run out, and restart. A restart also frees the interned strings (qstrs)."""
    print("Pocketmino ran out of memory, and starts again.", "The game is kept." if is_kept else "")
    _show([say("out-of-memory"), say("game-kept" if is_kept else "game-not-kept")], display, canvas, _RESTART_SECONDS)
    if not ON_BOARD:
        raise SystemExit(1)
    from supervisor import reload

    reload()


def _show_error(error: Exception, display: AnyDisplay, canvas: Surface) -> None:
    if display.connected or display.connect():
        # These words aren't in english.txt, because the error may be that it is missing.
        lines = ["SORRY: AN ERROR", _place_of(error), type(error).__name__, str(error), "SWITCH OFF AND ON"]
        _show(lines, display, canvas)
    if not ON_BOARD:
        raise SystemExit(1)


def _place_of(error: BaseException, path: str = "") -> str:
    """The last file and line of its traceback, or the last in `path`. A board gives them only as text."""
    place = ""
    for line in "".join(traceback.format_exception(error)).split("\n"):
        if line.startswith('  File "' + path):
            _, file, rest = line.split('"', 2)
            place = " ".join([part.strip() for part in [file] + rest.split(",")[1:2]])
    return place


def _show(paragraphs: list[str], display: AnyDisplay, canvas: Surface, seconds: int = _SHOWN_SECONDS) -> None:
    """Show a message for a while. The LED blinks too, since the settings may name the wrong kind of display."""
    draw_notice(canvas, paragraphs)
    display.set_light(2)
    if not ON_BOARD:
        return
    led = open_led()
    for step in range(seconds * _STEPS_A_SECOND):  # saving a file ends the wait, with a restart
        if led:
            led.value = step % 2 == 0
        sleep(1 / _STEPS_A_SECOND)
    if led:
        led.deinit()
    display.set_light(OFF)  # a still picture would burn into an OLED
