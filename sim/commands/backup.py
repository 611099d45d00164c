"""`pocketmino backup`: copy a handheld's saves to a file."""

from __future__ import annotations

from argparse import Namespace

from sim.board import backups, console
from sim.errors import UserError, printable


def main(options: Namespace) -> int:
    path = options.file
    if (path.exists() and not path.is_file()) or not path.parent.is_dir():
        raise UserError(f"can't write {path}: name a file in a folder that exists")
    with console.opened(options.port) as handheld:
        values = backups.read_board(handheld)
    if not values:
        raise UserError("the handheld has no saves yet")
    if kept := backups.write_file(path, values):
        print(printable(f"Kept the earlier {path} as {kept}."))
    print(printable(f"Backed up to {path}: {backups.summary(values)}."))
    return 0
