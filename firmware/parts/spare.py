"""Writes the saves' second copy: one flash sector inside a file, and not a byte else of the drive."""

from __future__ import annotations

import os

import storage
from memorymap import AddressRange

from firmware.parts.fat import BLOCK, SECTOR, Volume, own_sector

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import BinaryIO

LABEL = b"Pocketmino keeps a second copy of its saves in this file."
# After CircuitPython and nvm: on most boards, on those with a radio, and on a few large ones.
_DRIVE_STARTS = (0x10100000, 0x10181000, 0x102FF000)
_CLOSED = bytes(4)
_SAMPLE = 32  # bytes, which hold the seal: no two copies have the same


def writer(path: str, mark: bytes) -> Callable[[memoryview], None]:
    """Raises OSError if it can't be done safely. What it returns raises OSError if the write didn't take."""
    with open(path, "r+b") as file:
        blocks = _drive().blocks(path)
        first = own_sector(blocks)
        if _read(blocks[0], len(LABEL)) != LABEL:
            raise OSError("not our file")
        _drive_pointer(file)
    address, block = blocks[first], bytearray(BLOCK)  # taken now: a compaction leaves the heap in small pieces

    def overwrite(image: memoryview) -> None:
        with open(path, "r+b") as file:
            # Closing a changed file rewrites its folder, which a cut would destroy. Nothing there needs to change,
            # so we mark the file as closed ourselves, as closing does: by clearing its pointer to the drive.
            pointer = _drive_pointer(file)
            try:
                image[-len(mark) :] = mark
                file.seek(first * BLOCK)
                file.write(image)
                file.seek(first * BLOCK)
                for at in range(0, SECTOR, BLOCK):
                    file.readinto(block)  # the drive writes out its cache before it reads
                    if block != image[at : at + BLOCK]:
                        raise OSError("worn flash")
                if _read(address, _SAMPLE) != image[:_SAMPLE]:
                    raise OSError("it isn't in flash")
            finally:
                pointer[:] = _CLOSED
                image[-len(mark) :] = b"\xff" * len(mark)

    return overwrite


def _read(address: int, size: int) -> bytearray:
    return AddressRange(start=address, length=size)[:]


def _drive() -> Volume:
    for start in _DRIVE_STARTS:
        try:
            volume = Volume(_read, start)
            if volume.clusters == os.statvfs("/")[2]:  # and not what an earlier firmware left there
                return volume
        except OSError:
            pass
    raise OSError("no drive")


def _drive_pointer(file: BinaryIO) -> AddressRange:
    """The file's first field, which points into its drive's object. Clearing it is tried out while that is harmless."""
    for offset in (4, 8):
        word = AddressRange(start=id(file) + offset, length=4)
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
    raise OSError("this CircuitPython is laid out otherwise")
