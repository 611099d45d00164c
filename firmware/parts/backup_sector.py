"""Writes the saves' second copy: one flash sector inside spare.bin, and not a byte else of the drive."""

from __future__ import annotations

import os
import sys

import storage

from firmware.parts.fat import Volume
from firmware.parts.storage import BACKUP_FILE_BYTES, BACKUP_PATH, BLOCK, SECTOR

try:
    import memorymap
except ImportError:
    memorymap = None  # type: ignore[assignment]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import BinaryIO

    from firmware.parts.storage import Rp2Store

LABEL = b"Pocketmino keeps a second copy of its saves in this file."
TRIED_VERSIONS = (9, 10)  # of CircuitPython. boot.py has the same
# The drive follows CircuitPython and nvm: on most boards, on those with a radio, and on a few large ones.
_DRIVE_STARTS = (0x10100000, 0x10181000, 0x102FF000)
_CLOSED = b"\0\0\0\0"
_PIECE = 64  # bytes are read back at a time, so that they fit the gaps of a fragmented heap
_REINSTALL = ". Delete it if it is there, install Pocketmino again, and reset the board"
_OTHER_VERSION = ". Use CircuitPython 9 or 10, or keep a copy with `pocketmino backup`"


def writer(store: Rp2Store) -> Callable[[memoryview], None] | None:
    """A function that writes the second copy, and raises OSError if flash didn't take it.

    Where that can't be done safely there is none, and the console gives the cause and the remedy, once.
    """
    try:
        return _checked_writer(store.mark)
    except OSError as error:
        if not store.has_warned:
            store.has_warned = True
            print("Pocketmino: the saves have no second copy, so a power cut could lose them:", error)
        return None


def _checked_writer(mark: bytes) -> Callable[[memoryview], None]:
    offset, address = _find_sector()
    try:
        file = open(BACKUP_PATH, "r+b")  # noqa: SIM115 - only the opening has this cause
    except OSError:
        raise OSError(
            "spare.bin is read-only, or Pocketmino's boot.py hasn't run. Make it writable, and reset the board"
        ) from None
    with file:
        _drive_pointer(file)

    def overwrite(image: memoryview) -> None:
        with open(BACKUP_PATH, "r+b") as file:
            # Closing a changed file rewrites its folder, which a power cut would destroy. Nothing there needs to
            # change, so we mark the file as closed ourselves, as closing does: by clearing its pointer to the drive.
            pointer = _drive_pointer(file)
            try:
                image[-len(mark) :] = mark
                file.seek(offset)
                file.write(image)
                file.seek(0)
                file.read(1)  # the drive writes its cache to flash before it reads anything
                written = memorymap.AddressRange(start=address, length=SECTOR)
                for at in range(0, SECTOR, _PIECE):
                    if written[at : at + _PIECE] != image[at : at + _PIECE]:
                        raise OSError("the second copy didn't read back as it was written")
            finally:
                pointer[:] = _CLOSED
                image[-len(mark) :] = b"\xff" * len(mark)

    return overwrite


def _find_sector() -> tuple[int, int]:
    """Where the second copy goes: its offset in the file, and its address in flash."""
    if sys.implementation.version[0] not in TRIED_VERSIONS:
        raise OSError("it hasn't been tried on this CircuitPython" + _OTHER_VERSION)
    volume = _drive()
    try:
        blocks = volume.blocks(BACKUP_PATH)
        if len(blocks) * BLOCK < BACKUP_FILE_BYTES:
            raise OSError("is cut short")
        if _read(blocks[0], len(LABEL)) != LABEL:
            raise OSError("isn't Pocketmino's")
        first = volume.own_sector(blocks[: BACKUP_FILE_BYTES // BLOCK])
    except OSError as error:
        raise OSError(f"{BACKUP_PATH} {error}{_REINSTALL}") from None
    return first * BLOCK, blocks[first]


def _read(address: int, size: int) -> bytearray:
    try:
        return memorymap.AddressRange(start=address, length=size)[:]
    except (AttributeError, ValueError):  # there is no memorymap, or it refuses the address
        raise OSError("this CircuitPython doesn't let us read flash" + _OTHER_VERSION) from None


def _drive() -> Volume:
    for start in _DRIVE_STARTS:
        volume = Volume(_read, start)
        if volume.clusters == os.statvfs("/")[2]:  # or else it is no drive, or one that an earlier firmware left
            return volume
    raise OSError("the drive isn't where we look for it in flash. Keep a copy with `pocketmino backup`")


def _drive_pointer(file: BinaryIO) -> memorymap.AddressRange:
    """The field of a file object that points to its drive. We try clearing it now, while that can do no harm."""
    for offset in (4, 8):
        word = memorymap.AddressRange(start=id(file) + offset, length=4)
        before = bytes(word[:])
        if 0 < int.from_bytes(before, "little") - id(storage.getmount("/")) <= 256:
            try:
                word[:] = _CLOSED
            except RuntimeError:  # the heap is in PSRAM
                break
            try:
                file.read(1)
            except OSError:
                return word
            finally:
                word[:] = before
    raise OSError("this board's file objects aren't as we know them. Keep a copy with `pocketmino backup`")
