from __future__ import annotations

from argparse import Namespace

from sim.board.drives import find_drive
from sim.board.installer import install
from sim.errors import printable


def main(options: Namespace) -> int:
    for line in install(options.drive or find_drive()):
        print(printable(line))
    return 0
