from __future__ import annotations

from argparse import Namespace

from sim.drives import find_drive
from sim.errors import printable
from sim.installer import install


def main(options: Namespace) -> int:
    for line in install(options.drive or find_drive()):
        print(printable(line))
    return 0
