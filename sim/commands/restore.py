"""`pocketmino restore`: put a backup on a handheld."""

from __future__ import annotations

from argparse import Namespace
from datetime import datetime

from sim.board import backups, console
from sim.errors import UserError, printable
from sim.files.folders import data_folder


def main(options: Namespace) -> int:
    values = backups.fitted(backups.read_file(options.file), options.file)
    with console.opened(options.port) as handheld:
        old = backups.read_board(handheld)
        if old == values:
            print("The handheld has these saves already.")
            return 0
        if old:
            print(f"On the handheld: {backups.summary(old)}.")
            print(printable(f"In {options.file}: {backups.summary(values)}."))
            if not options.yes and not _agreed():
                print("Nothing was changed.")
                return 1
            copy = data_folder() / "backups" / f"{datetime.now():%Y%m%d-%H%M%S}-before-restore.bin"
            backups.write_file(copy, old)
            print(printable(f"Kept the handheld's saves as {copy}."))
        backups.write_board(handheld, values, old)
    print(f"Restored: {backups.summary(values)}.")
    return 0


def _agreed() -> bool:
    try:
        return input("Replace the handheld's saves? [y/N] ").strip().lower() in ("y", "yes")
    except EOFError:
        print()
        raise UserError("nobody answered, so nothing was changed; --yes replaces without asking") from None
