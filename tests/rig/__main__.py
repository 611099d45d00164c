"""Boot the game, or any CIRCUITPY folder, on the emulated Pico, and look at it."""

import argparse
from pathlib import Path

from sim.board.lcd_chip import Lcd
from sim.board.oled_chip import Oled
from sim.files.pictures import save_png
from tests.rig.census import census
from tests.rig.full_store import full_nvm
from tests.rig.handheld import preset_flash, screen_of, settle, wait_ready, wired_as
from tests.rig.heap import Heap
from tests.rig.images import ALL_IMAGES, DEFAULT_IMAGE, flash_image, with_nvm
from tests.rig.pico import BUTTONS, gpios, whats_missing
from tests.rig.tour import Log, Visitor, tour
from tests.rig.ways import plan

PRESETS = ("pico", "pico-lcd-1.3", "pico-lcd-1.14", "pico-lcd-1.44", "macropad")
REPORTS = ("heap", "census", "names", "tour")
STEPS = "a number waits so many ms; a button is tapped; a menu's LABEL is chosen; NAME.png takes a screenshot; "
STEPS += f"{', '.join(REPORTS)} report"


def parse():
    parser = argparse.ArgumentParser("python -m tests.rig", description=__doc__)
    parser.add_argument("steps", nargs="*", help=STEPS)
    parser.add_argument("--image", choices=ALL_IMAGES, default=DEFAULT_IMAGE.name)
    parser.add_argument("--source", action="store_true", help="install source, as a copy by hand does")
    parser.add_argument("--drive", type=Path, help="boot this folder; steps then begin at power-on, not at the title")
    parser.add_argument("--nvm", default="full", help="the saves: full (the default), empty, or a file")
    parser.add_argument("--settings", type=Path, help="a settings.toml")
    parser.add_argument("--preset", choices=PRESETS, default="pico", help="the display and buttons that are wired up")
    parser.add_argument("--chip", choices=("ssd1306", "sh1106"), help="another OLED than the preset's")
    parser.add_argument("--turn", type=int, default=90, help="the rotation at which an OLED's screenshots are taken")
    args = parser.parse_intermixed_args()
    for step in args.steps:
        if not (step.isdigit() or step.isupper() or step.endswith(".png") or step in (*BUTTONS, *REPORTS)):
            parser.error(f"{step!r} is no step: {STEPS}")
        if step in BUTTONS and step not in gpios(args.preset):
            parser.error(f"{args.preset} has no button {step}")
    if reason := whats_missing(ALL_IMAGES[args.image]):
        parser.error(reason)
    return args


def flash_for(args):
    image = ALL_IMAGES[args.image]
    files = {"settings_toml": args.settings.read_text(encoding="utf-8")} if args.settings else {}
    flash = flash_image(args.drive, image) if args.drive else preset_flash(args.preset, image, args.source, **files)
    if args.nvm == "empty":
        return flash
    return with_nvm(flash, full_nvm() if args.nvm == "full" else Path(args.nvm).read_bytes())


def show_tour(pico):
    def visit(name, wait_ms):
        log.visit(name, wait_ms)
        stop = log.stops[-1]
        print(
            f"{stop.free:7}{stop.largest_free:8}{stop.names:6}/{stop.room_for_names:<5}{wait_ms:5.0f}  {name}",
            flush=True,
        )

    log = Log(pico)
    print("   free   block names/room    ms")
    for route in tour(pico, plan(full_nvm()), visit, goes_on=True):
        print("OUT OF MEMORY on the way of", route)


def take(step, pico, turn):
    if step in BUTTONS:
        pico.tap(step, 50, 150)
    elif step.endswith(".png") and isinstance(pico.oled, Lcd):
        pico.oled.image().save(step)
    elif step.endswith(".png"):
        save_png(pico.oled.turned(turn), Path(step))
    elif step.isupper():
        Visitor(pico, lambda label, wait_ms: print(f"{label} opens in {wait_ms:.0f} ms")).take(step)
    elif step == "heap":
        heap = Heap(pico)
        print(
            f"{screen_of(pico).kind}: {heap.free} bytes free, {heap.largest_free} in one piece, {len(heap.names)} names"
        )
    elif step == "census":
        print(census(Heap(pico)))
    elif step == "tour":
        show_tour(pico)
    elif step == "names":
        print(*Heap(pico).names, sep="\n")
    else:
        awake = pico.run(int(step))
        print(f"at {pico.now:.0f} ms: awake {awake:.1%}, {pico.wire_bytes} bytes on the wire so far")


def main():
    args = parse()
    with wired_as(args.preset, flash_for(args), args.chip and Oled(args.chip)) as pico:
        if not args.drive:
            wait_ready(pico)
            print(f"the title at {pico.now:.0f} ms")
            settle(pico)
        for step in args.steps:
            take(step, pico, args.turn)
        print(pico.serial)
        for reason, count in pico.oled.ignored.items():
            print(f"The display ignored {count} bytes: {reason}")


if __name__ == "__main__":
    main()
