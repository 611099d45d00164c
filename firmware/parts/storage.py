"""Where the journal lives on a board: in the chip's nvm, which is a sector of flash."""

from __future__ import annotations

from core.loader import collect_garbage
from core.saves.journal import Journal, Store
from core.saves.log import seal_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from nvm import ByteArray

    from core.saves.compaction import CompactedLog

BACKUP_PATH = "/firmware/spare.bin"
BACKUP_FILE_BYTES = 16384
SECTOR = 4096  # what every chip erases at once
BLOCK = 512  # what the drive reads and writes at once
_LOW_ROOM = 512  # more than any one save


class NvmStore(Store):
    """The flash store, in any chip's nvm. Assume that every write erases it first."""

    is_shared = False

    def __init__(self, nvm: ByteArray) -> None:
        self._nvm = nvm
        self.size = min(len(nvm), SECTOR)

    def read(self) -> bytes:
        return bytes(self._nvm[: self.size])

    def view(self, data: bytes) -> bytearray | ByteArray:
        return self._nvm

    def write(self, at: int, data: bytes | memoryview) -> None:
        self._nvm[at : at + len(data)] = data

    def replace(self, data: bytes) -> None:
        self.write(0, data + b"\xff" * (self.size - len(data)))

    def backups(self) -> list[bytes]:
        """Whatever looks like a second copy of the log. It may be torn."""
        return []

    def rewrite(self, journal: Journal, compacted: CompactedLog) -> None:
        write_backup = self.backup_writer()  # first, because its code is the larger
        from core.saves.flash_rewrite import rewrite_flash

        rewrite_flash(journal, compacted, write_backup)

    def repair(self, journal: Journal) -> None:
        copies = self.backups()
        if journal.log.gaps or (copies and seal_of(max(copies))[0] > journal.log.generation):
            from core.saves.repair import repair_flash

            repair_flash(journal, copies)

    def tidy(self, journal: Journal) -> None:
        log = journal.log
        # A log that was nearly full even when it was compacted isn't worth an erase at every sleep.
        if journal.failing or (log.places and log.end > max(self.size - _LOW_ROOM, log.sealed_length + 256)):
            journal.compact()
        elif not log.generation:  # a player who has never compacted has yet to hear of a spare.bin that is in pieces
            try:
                self.backup_writer()
            except MemoryError:
                return


class Rp2Store(NvmStore):
    """The nvm of an RP2040 or RP2350, where a write to blank bytes erases nothing. The drive holds a second copy."""

    appends_safely = True

    def __init__(self, nvm: ByteArray, mark: bytes) -> None:
        super().__init__(nvm)
        self.mark = mark  # ends our second copy, so that we don't take the saves in a file from another board
        self.has_warned = False  # whether the console has said that there is no second copy

    def backups(self) -> list[bytes]:
        from firmware.parts.find_store import find_backups

        return find_backups(self.mark)

    def backup_writer(self) -> Callable[[memoryview], None] | None:
        collect_garbage()  # a copy of the source has to compile this, in a heap that a game has nearly filled
        from firmware.parts.backup_sector import writer

        return writer(self)


def open_saves(store: Store | None) -> Journal:
    """Call this before the game is loaded: recovery from a power cut needs several large blocks of memory."""
    return Journal(store or board_store(), warn)


def warn(message: str) -> None:
    print("Pocketmino:", message)


def board_store() -> Store:
    from firmware.parts.find_store import find_store

    return find_store()
