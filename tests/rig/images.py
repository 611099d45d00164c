"""The CircuitPython images that the rig boots, and the flash chip's contents."""

from __future__ import annotations

import os
import re
import struct
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from sim.board.drive_image import drive_image

HOME = Path(os.environ.get("RIG_HOME", Path.home() / ".cache" / "pico-rig"))
FLASH_SIZES = {"rp2040": 2 << 20, "rp2350": 4 << 20}
NVM_SIZE = 4096


@dataclass(frozen=True)
class Image:
    name: str
    file: str
    board_id: str
    chip: str = "rp2040"

    @property
    def path(self) -> Path:
        return HOME / self.file

    @cache  # noqa: B019 - there are five, and they live as long as the process
    def firmware(self) -> bytes:
        """A whole flash chip, blank but for CircuitPython."""
        flash = bytearray(b"\xff" * FLASH_SIZES[self.chip])
        uf2 = self.path.read_bytes()
        for block in range(0, len(uf2), 512):
            address, size = struct.unpack_from("<II", uf2, block + 12)
            at = address - 0x10000000
            flash[at : at + size] = uf2[block + 32 : block + 32 + size]
        return bytes(flash)

    def boot_out(self) -> str:
        """How its boot_out.txt begins."""
        banner = re.search(rb"Adafruit CircuitPython \d[ -~]+", self.firmware())[0].decode()
        return f"{banner}\r\nBoard ID:{self.board_id}\r\n"


PICO_9 = Image("9", "circuitpython.uf2", "raspberry_pi_pico")
PICO_10 = Image("10", "pico-10.uf2", "raspberry_pi_pico")
PICO_W = Image("pico-w", "pico-w-10.uf2", "raspberry_pi_pico_w")
MACROPAD = Image("macropad", "macropad.uf2", "adafruit_macropad_rp2040")
PICO_2 = Image("pico2", "pico2-10.uf2", "raspberry_pi_pico2", "rp2350")
IMAGES = {image.name: image for image in (PICO_9, PICO_10, PICO_W, MACROPAD)}  # whose ROMs the build borrows names from
ALL_IMAGES = IMAGES | {PICO_2.name: PICO_2}
DEFAULT_IMAGE = ALL_IMAGES[os.environ.get("RIG_IMAGE", "10")]


def image_of(drive: Path) -> Image:
    """The image that a drive's boot_out.txt names, or else the default."""
    boot_out = drive / "boot_out.txt"
    text = boot_out.read_bytes().decode(errors="replace") if boot_out.is_file() else ""
    named = (image for image in ALL_IMAGES.values() if image.path.is_file() and text.startswith(image.boot_out()))
    return next(named, DEFAULT_IMAGE)


def chip_of(flash: bytes) -> str:
    return next(chip for chip, size in FLASH_SIZES.items() if size == len(flash))


def drive_start(flash: bytes) -> int:
    return 0x181000 if PICO_W.board_id.encode() in flash[:0xFF000] else 0x100000


def nvm_in(flash: bytes) -> bytes:
    """`microcontroller.nvm`, which is the sector before the drive."""
    end = drive_start(flash)
    return flash[end - NVM_SIZE : end]


def with_nvm(flash: bytes, nvm: bytes) -> bytes:
    assert len(nvm) <= NVM_SIZE
    end = drive_start(flash)
    return flash[: end - NVM_SIZE] + bytes(nvm).ljust(NVM_SIZE, b"\xff") + flash[end:]


def flash_image(folder: Path, image: Image | None = None) -> bytes:
    """Flash holding CircuitPython and a CIRCUITPY drive with the folder's files, laid out as CircuitPython would."""
    firmware = (image or image_of(folder)).firmware()
    start = drive_start(firmware)
    files = {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in sorted(folder.rglob("*")) if path.is_file()
    }
    return (firmware[:start] + drive_image(files, len(firmware) - start)).ljust(len(firmware), b"\xff")
