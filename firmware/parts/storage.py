"""Where the journal lives on a board."""

from __future__ import annotations

import os

from core.saves.journal import Store
from core.saves.log import SEAL_BYTES, SEAL_START
from firmware import ON_BOARD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from nvm import ByteArray

SPARE_PATH = "/firmware/spare.bin"
SECTOR = 4096  # one erase unit on every chip
_BLOCK = 512


class NvmStore(Store):
    """Any chip's nvm. Assume that every write erases it first."""

    def __init__(self, nvm: ByteArray) -> None:
        self._nvm = nvm
        self.size = min(len(nvm), SECTOR)

    def read(self) -> bytes:
        return bytes(self._nvm[: self.size])

    def view(self, data: bytes) -> ByteArray:
        return self._nvm

    def write(self, at: int, data: bytes | memoryview) -> None:
        self._nvm[at : at + len(data)] = data

    def replace(self, data: bytes) -> None:
        self.write(0, data + b"\xff" * (self.size - len(data)))


class Rp2Store(NvmStore):
    """On an RP2040 or RP2350, writing to blank bytes only programs them. The second copy is in a file on the drive."""

    appends_safely = True

    def __init__(self, nvm: ByteArray, mark: bytes) -> None:
        super().__init__(nvm)
        self._mark = mark  # ends our copy: a file that was copied from another board has that board's saves

    def spare(self) -> bytes:
        mark, newest = self._mark, b""
        try:
            with open(SPARE_PATH, "rb") as file:
                for at in range(_BLOCK, os.stat(SPARE_PATH)[6] - SECTOR + 1, _BLOCK):
                    file.seek(at)
                    if file.read(SEAL_BYTES).startswith(SEAL_START):
                        file.seek(at)
                        image = file.read(SECTOR)
                        if image.endswith(mark):
                            newest = max(newest, image[: -len(mark)])
        except OSError:
            pass  # there is none
        return newest

    def spare_writer(self) -> Callable[[memoryview], None] | None:
        try:
            from firmware.parts.spare import writer

            return writer(SPARE_PATH, self._mark)
        except (ImportError, OSError, ValueError):  # the first and last where flash can't be read
            return None


def board_store() -> Store:
    import microcontroller

    nvm = getattr(microcontroller, "nvm", None)
    if nvm is not None:
        return Rp2Store(nvm, bytes(microcontroller.cpu.uid)) if os.uname()[0].startswith("rp2") else NvmStore(nvm)
    if ON_BOARD:
        print("This board has no nvm: scores last until it is switched off.")
        return Store()
    from firmware.parts.file_store import FileStore

    return FileStore(os.path.expanduser("~/.pocketmino/saves.bin"))
