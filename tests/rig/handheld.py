"""The installed game on the emulated Pico."""

import re
import shutil
import tempfile
from contextlib import contextmanager
from functools import cache
from itertools import compress
from pathlib import Path

from core.recorder import Recorder
from core.saves import progress
from core.saves.journal import Journal, Store
from firmware.wiring.boards import BOARDS
from sim.board.build import built_files
from sim.board.build.sources import RENAMES
from sim.board.installer import install
from sim.board.lcd_chip import WAVESHARE_1_3, WAVESHARE_1_14, WAVESHARE_1_44, Lcd
from sim.board.oled_chip import Oled
from tests.helpers import ROOT
from tests.rig.full_store import full_nvm
from tests.rig.heap import Heap
from tests.rig.images import DEFAULT_IMAGE, flash_image, nvm_in, with_nvm
from tests.rig.pico import Pico, gpios

READY = re.compile(r"ready, (\d+) bytes free")
CRASH = re.compile("Traceback|Code done running|ran out of memory")
COUNTDOWN_HERTZ = 660
BURST_GAP_MS = 4  # transfers closer than this belong to one update
MOVE_BYTES = 6  # a moved piece changes at least this much display memory
GLASSES = {"pico-lcd-1.3": WAVESHARE_1_3, "pico-lcd-1.14": WAVESHARE_1_14, "pico-lcd-1.44": WAVESHARE_1_44}


def installed_drive(folder, image=DEFAULT_IMAGE, source=False, **files):
    """`files` replace or add to the installed ones; `code_py` stands for code.py."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "boot_out.txt").write_text(image.boot_out(), newline="")
    install(folder, source, programs=[text for name, text in files.items() if name.endswith("_py")])
    for name, text in files.items():
        (folder / name.replace("_", ".")).write_text(text, encoding="utf-8", newline="")
    return folder


def dragged_drive(folder, image=DEFAULT_IMAGE):
    """The four things that the README says to drag."""
    for name in ("core", "firmware"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("boot.py", "code.py"):
        shutil.copy(ROOT / name, folder)
    (folder / "boot_out.txt").write_text(image.boot_out(), newline="")
    return folder


def first_boot(drive, image=None):
    """Flash as it is once CircuitPython has written boot_out.txt, which delays a first boot by a second."""
    with Pico(flash_image(drive, image)) as pico:
        pico.run_until(lambda: "code.py" in pico.serial, 6000, 50)
        return pico.flash()


@cache
def installed_flash(image=DEFAULT_IMAGE, source=False, **files):
    """The game as installed, with nothing saved. boot_out.txt is as a first boot leaves it, so none is needed."""
    with tempfile.TemporaryDirectory() as folder:
        drive = installed_drive(Path(folder), image, source, **files)
        (drive / "boot_out.txt").write_text(f"{image.boot_out()}UID:{'0' * 16}\r\nboot.py output:\r\n", newline="")
        return flash_image(drive)


@cache
def used_flash(image=DEFAULT_IMAGE, source=False, **files):
    """With full saves, which the game has met before."""
    with at_title(with_nvm(installed_flash(image, source, **files), full_nvm())) as pico:
        return pico.flash()


def screen_of(pico):
    """The screen that the board is showing, as an object in its heap."""
    app = next(Heap(pico, collect=False).instances("App"), None)
    assert app, f"the game isn't running:\n{pico.serial[-1500:]}"
    return app["screen"]


def kind_of(screen):
    """The source's name for the class of a screen of the installed game."""
    return _shared_renames().get(screen.kind, screen.kind)


@cache
def _shared_renames():
    return dict(re.findall(r"(\w+)=(\w+)", re.search(r"(?m)^\*:.*", built_files()[RENAMES].decode())[0]))


def saves_in(flash):
    store = Store()
    store.replace(nvm_in(flash))
    return store


def with_saves(flash, store):
    return with_nvm(flash, store.read())


def with_game(flash, game, store=None):
    """Flash on which Continue goes on with this game: the way to set a scene with no change to the board's code."""
    store = store or Store()
    progress.suspend(Journal(store, print), Recorder(game, bytearray(0)), 1, whole=False)
    return with_saves(flash, store)


def kept_game(flash):
    """The replay that Continue would go on from."""
    return progress.suspended(Journal(saves_in(flash), print))[1]


def expect_no_crash(pico):
    assert not CRASH.search(pico.serial), pico.serial[-1500:]


def wait_for(pico, pattern, limit_ms=12_000, step_ms=20):
    """Run until the console has shown this."""
    pico.run_until(lambda: re.search(pattern, pico.serial) or CRASH.search(pico.serial), limit_ms, step_ms)
    expect_no_crash(pico)
    found = re.search(pattern, pico.serial)
    assert found, f"no {pattern!r} within {limit_ms} ms:\n{pico.serial[-1500:]}"
    return found


def wait_restart(pico):
    """Run until the game has restarted itself, and forget the console up to there."""
    assert pico.run_until(lambda: "soft reboot" in pico.serial, 20_000, 100), pico.serial[-1500:]
    before, _, pico.serial = pico.serial.partition("soft reboot")
    assert "Traceback" not in before and "out of memory" not in before, before[-1500:]


def wait_ready(pico):
    """Run up to the title; return the free heap that the game reports."""
    return int(wait_for(pico, READY, step_ms=10)[1])


def settle(pico):
    """Run until the board has nothing to compile or draw."""
    assert pico.run_until(lambda: pico.run(100) < 0.6, 12_000, 0), "the board stays busy"
    expect_no_crash(pico)


@contextmanager
def at_title(source, oled=None, **wiring):
    with Pico(source, oled, **wiring) as pico:
        wait_ready(pico)
        settle(pico)
        yield pico


def preset_flash(preset, image=DEFAULT_IMAGE, source=False, **files):
    """The game as installed for this preset, with nothing saved."""
    if preset != "pico" and not BOARDS[preset].board_id:  # the others need no settings
        files["settings_toml"] = f'POCKETMINO_PRESET = "{preset}"\n' + files.get("settings_toml", "")
    return installed_flash(image, source, **files)


def wired_as(preset, flash, chip=None, **wiring):
    """A board at power-on, with this preset's display. Its buttons go by their usual names."""
    pins = gpios(preset)
    chip = chip or (Lcd(GLASSES[preset]) if preset in GLASSES else Oled(BOARDS[preset].display))
    pico = Pico(flash, chip, spi_dc=pins.get("dc", -1), **wiring)
    pico.buttons = pins
    return pico


@contextmanager
def switched_on(image, preset, fill_saves=bytes, **files):
    """An installed board with this preset, at its title. `fill_saves` may change its flash first."""
    with wired_as(preset, fill_saves(preset_flash(preset, image, **files))) as pico:
        wait_ready(pico)
        settle(pico)
        yield pico


def choose(pico, button="start"):
    """Press a button in a menu, and wait for the screen that it leads to."""
    pico.tap(button, 30, 30)
    settle(pico)


def start_game(pico):
    """Press Start, and run through the countdown to the tune's first note. Returns the milliseconds that took."""
    pressed = pico.now
    pico.tap("start", 30, 0)
    playing = pico.run_until(lambda: pico.buzzer_hertz() and abs(pico.buzzer_hertz() - COUNTDOWN_HERTZ) > 10, 12_000, 2)
    expect_no_crash(pico)
    assert playing, "no tune"
    return pico.now - pressed


def latency(pico, button, tap_ms=140):
    """Milliseconds from the switch closing to the end of the display update that shows a move."""
    seen, pressed = len(pico.changes), pico.now
    pico.tap(button, tap_ms / 2, tap_ms / 2)
    end, size = pressed, 0
    changes = pico.changes[seen:]
    if in_well := getattr(pico.oled, "well_changed", None):  # what a rival draws next is no part of the answer
        changes = list(compress(changes, in_well[seen:]))
    for at, changed in changes:
        if at - end > BURST_GAP_MS:
            if size >= MOVE_BYTES:
                break
            size = 0
        end, size = at, size + changed
    return end - pressed if size >= MOVE_BYTES else float("inf")
