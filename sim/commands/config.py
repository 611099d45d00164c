"""`pocketmino config`: create and check keys.toml."""

from __future__ import annotations

from argparse import Namespace

from firmware.parts.file_store import write_atomically
from sim.errors import UserError, printable
from sim.files.folders import keys_file
from sim.terminal import keymap


def main(options: Namespace) -> int:
    path = options.file or keys_file()
    if not options.file:
        try:
            if not path.exists():
                write_atomically(path, keymap.template().encode())
        except OSError as error:
            raise UserError(f"can't create {path}: {error.strerror}") from None
        print(printable(path))
    for action, keys in keymap.read(path).items():
        print(f"  {action:<11}{', '.join(keys) or '(none)'}")
    return 0
