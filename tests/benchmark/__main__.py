"""Runs the measurements and prints them beside their goals. A negative goal is a floor, any other a ceiling.

Each module here lists its measurements in PARTS. One that takes an `image` is run on the emulated Pico, once for each.
"""

import argparse
import importlib
import inspect
import pkgutil
import platform
import traceback
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from tests.rig.images import IMAGES
from tests.rig.pico import whats_missing

_NAMES = [found.name for found in pkgutil.iter_modules([str(Path(__file__).parent)]) if found.name != "__main__"]
_MODULES = [importlib.import_module(f"tests.benchmark.{name}") for name in _NAMES]
ONLY_BY_NAME = {part.__name__ for module in _MODULES for part in getattr(module, "ONLY_BY_NAME", ())}
PARTS = {part.__name__: part for module in _MODULES for part in getattr(module, "PARTS", ())}


def is_emulated(name):
    return "image" in inspect.signature(PARTS[name]).parameters


def measure(name, image=None):
    """A part's lines, and whether it ran to its end."""
    lines = [f"{name}, emulated, on image {image}" if image else name]
    try:
        for label, figure, goal in PARTS[name](IMAGES[image]) if image else PARTS[name]():
            verdict = ""
            if goal is not None:
                met = figure >= -goal if goal < 0 else figure <= goal
                verdict = f"{'at least' if goal < 0 else 'at most'} {abs(goal)}: {'met' if met else 'MISSED'}"
            lines.append(f"  {label:<88}{round(figure, 1):>9}  {verdict}".rstrip())
    except Exception:
        return "\n".join([*lines, f"  FAILED\n{traceback.format_exc()}"]), False
    return "\n".join(lines), True


def parse():
    parser = argparse.ArgumentParser("python -m tests.benchmark", description="Measure speed and memory.")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)}; by default all but the monkeys")
    parser.add_argument("--image", choices=IMAGES, action="append", help="may be repeated; by default 9 and 10")
    parser.add_argument("--jobs", type=int, choices=range(1, 17), metavar="N", default=1, help="emulators at a time")
    args = parser.parse_args()
    args.parts, args.image = (
        args.parts or [name for name in PARTS if name not in ONLY_BY_NAME],
        args.image or ["9", "10"],
    )
    if unknown := [name for name in args.parts if name not in PARTS]:
        parser.error(f"there is no part {unknown[0]!r}; there are {', '.join(PARTS)}")
    for image in args.image if any(map(is_emulated, args.parts)) else ():
        if reason := whats_missing(IMAGES[image]):
            parser.error(reason)
    return args


def results(args):
    # The desktop's go one at a time, because they take real time.
    yield from (measure(name) for name in args.parts if not is_emulated(name))
    with ProcessPoolExecutor(args.jobs) as pool:
        runs = [pool.submit(measure, name, image) for name in args.parts if is_emulated(name) for image in args.image]
        yield from (run.result() for run in runs)


def main():
    args = parse()
    print(f"This computer: {platform.machine()}, Python {platform.python_version()}")
    all_ran = True
    for lines, ran in results(args):
        print(lines, flush=True)
        all_ran &= ran
    raise SystemExit(not all_ran)


if __name__ == "__main__":
    main()
