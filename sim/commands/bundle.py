"""`pocketmino bundle`: makes one file that puts the game on a board."""

from __future__ import annotations

from argparse import Namespace
from pathlib import Path

from sim.board.bundles import bundle
from sim.errors import printable


def main(options: Namespace) -> int:
    for line in bundle(options.out, options.image, options.preset, Path(options.rules) if options.rules else None):
        print(printable(line))
    return 0
