"""A CIRCUITPY drive as bytes of flash. FatFs makes it, as it does on a board, so the two are laid out alike."""

from __future__ import annotations

from pathlib import PurePosixPath

import fatfs  # type: ignore[import-untyped]

from sim.board.build.sources import Files
from sim.errors import UserError

_LABEL = b"CIRCUITPY  "
_LABEL_IN_BOOT_SECTOR = 43
_IS_LABEL = 0x08  # a flag in the attribute byte that follows a directory entry's name
# As CircuitPython makes them, to keep computers from filling the drive with indexes and rubbish.
_HUSH = (".fseventsd/no_log", ".metadata_never_index", ".Trashes", ".Trash-1000")


def drive_image(files: Files, size: int) -> bytes:
    """A FAT drive of `size` bytes that holds these files, without the free space at its end."""
    flash = bytearray(b"\xff" * size)
    volume = fatfs.Partition(fatfs.RamDisk(flash))
    volume.mkfs()
    volume.mount()
    folders = set()
    try:
        # The library can't label a drive, so an empty file becomes the label.
        for name, data in ({"CIRCUITP.Y": b""} | dict.fromkeys(_HUSH, b"") | files).items():
            for folder in reversed(PurePosixPath(name).parents[:-1]):
                if folder not in folders:
                    folders.add(folder)
                    volume.mkdir(f"/{folder}")
            with volume.open(f"/{name}", "w") as file:
                if data and file.write(data) != len(data):
                    raise OSError
    except (OSError, fatfs.FatFSException):
        raise UserError(f"the game doesn't fit on this board's drive of {size // 1000} kB") from None
    finally:
        volume.unmount()
    flash[flash.index(_LABEL) + len(_LABEL)] = _IS_LABEL
    flash[_LABEL_IN_BOOT_SECTOR : _LABEL_IN_BOOT_SECTOR + len(_LABEL)] = _LABEL
    return bytes(flash.rstrip(b"\xff"))
