"""Where the journal lives on a board."""

from __future__ import annotations

import os

from core.saves.journal import Store
from firmware import ON_BOARD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from nvm import ByteArray


class NvmStore(Store):
    """On an RP2040, writing to blank bytes only programs them. Any other write erases everything first."""

    def __init__(self, nvm: ByteArray) -> None:
        self._nvm = nvm
        self.size = min(len(nvm), 4096)  # one erase unit on every chip

    def read(self) -> bytes:
        return bytes(self._nvm[: self.size])

    def write(self, at: int, data: bytes) -> None:
        self._nvm[at : at + len(data)] = data

    def replace(self, data: bytes) -> None:
        self.write(0, data + b"\xff" * (self.size - len(data)))


def board_store() -> Store:
    import microcontroller

    nvm = getattr(microcontroller, "nvm", None)
    if nvm is not None:
        return NvmStore(nvm)
    if ON_BOARD:
        print("This board has no nvm: scores last until it is switched off.")
        return Store()
    from firmware.parts.file_store import FileStore

    return FileStore(os.path.expanduser("~/.pocketmino/saves.bin"))
