"""Runs the measurements and prints them beside their goals. A negative goal is a floor, any other a ceiling."""

import argparse
import platform
from concurrent.futures import ProcessPoolExecutor

from tests.benchmark import desktop, emulated
from tests.rig.pico import whats_missing

PARTS = {part.__name__: part for part in emulated.PARTS + desktop.PARTS}


def rows_of(part):
    lines = []
    for label, figure, goal in part():
        verdict = ""
        if goal is not None:
            met = figure >= -goal if goal < 0 else figure <= goal
            verdict = f"{'at least' if goal < 0 else 'at most'} {abs(goal)}: {'met' if met else 'MISSED'}"
        lines.append(f"  {label:<84}{round(figure, 1):>9}  {verdict}".rstrip())
    return "\n".join(lines)


def main():
    parser = argparse.ArgumentParser("python -m tests.benchmark", description="Measure speed and memory.")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)}; by default all")
    names = parser.parse_args().parts or PARTS
    if unknown := [name for name in names if name not in PARTS]:
        parser.error(f"there is no part {unknown[0]!r}; there are {', '.join(PARTS)}")
    if parts := [part for part in desktop.PARTS if part.__name__ in names]:
        print(f"On this computer ({platform.machine()}, Python {platform.python_version()})")
        for part in parts:  # one at a time, because these take real time
            print(rows_of(part), flush=True)
    if parts := [part for part in emulated.PARTS if part.__name__ in names]:
        if reason := whats_missing():
            raise SystemExit(reason)
        print("On the emulated Pico", flush=True)
        with ProcessPoolExecutor(2) as pool:
            for rows in pool.map(rows_of, parts):
                print(rows, flush=True)


if __name__ == "__main__":
    main()
