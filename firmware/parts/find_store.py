"""Finds a board's store, and the second copies of its log. Only power-on needs this."""

from __future__ import annotations

import os

from core.saves.journal import Store
from core.saves.log import SEAL_START
from firmware import ON_BOARD
from firmware.parts.storage import BACKUP_FILE_BYTES, BACKUP_PATH, BLOCK, SECTOR, Rp2Store


def find_store() -> Store:
    import microcontroller

    nvm = getattr(microcontroller, "nvm", None)
    if nvm is None and ON_BOARD:
        print("This board has no nvm: scores last until it is switched off.")
        return Store()
    if nvm is None:
        from firmware.parts.file_store import FileStore

        return FileStore(os.path.expanduser("~/.pocketmino/saves.bin"))
    if not os.uname()[0].startswith("rp2"):
        from firmware.parts.cached_nvm import CachedNvmStore

        return CachedNvmStore(nvm)
    store = Rp2Store(nvm, bytes(microcontroller.cpu.uid))
    # boot.py lets us write to the drive only if the second copy seems usable. If so, we needn't load more code yet.
    try:
        open(BACKUP_PATH, "r+b").close()
    except OSError:
        store.backup_writer()
    return store


def find_backups(mark: bytes) -> list[bytes]:
    """There may be several, if the file has been moved on the drive."""
    copies = []
    try:
        with open(BACKUP_PATH, "rb") as file:
            for at in range(BLOCK, BACKUP_FILE_BYTES - SECTOR + 1, BLOCK):
                file.seek(at)
                if file.read(len(SEAL_START)) == SEAL_START:
                    file.seek(at + SECTOR - len(mark))
                    if file.read(len(mark)) == mark:
                        file.seek(at)
                        copies.append(file.read(SECTOR - len(mark)))
    except OSError:
        pass  # `find_store` has said that the file is missing
    return copies
