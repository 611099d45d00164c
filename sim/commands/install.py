"""`pocketmino install`: copies the game to a board."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Collection, Iterable
from pathlib import Path

from tqdm import tqdm

from sim.board.drives import computer_warning, find_drive
from sim.board.installer import install
from sim.errors import printable


def main(options: Namespace) -> int:
    drive = options.drive or find_drive()
    if warning := computer_warning():
        print(f"Warning: {warning}", flush=True)  # now, since the copying may hang
    rules = Path(options.rules) if options.rules else None
    for line in install(drive, options.source, _progress, preset=options.preset, puzzles=options.puzzles, rules=rules):
        print(printable(line))
    return 0


def _progress(names: Collection[str]) -> Iterable[str]:
    return tqdm(names, "Copying; don't unplug", unit=" files", leave=False, disable=None)  # None: on a terminal only
