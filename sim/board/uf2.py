"""UF2 files for the boot ROMs of the RP2040 and RP2350: 512-byte blocks, each with a page of flash and its address."""

from __future__ import annotations

import struct
from typing import NamedTuple

FLASH = 0x10000000
SECTOR = 4096
_PAGE = 256
_BLOCK = struct.Struct("<8I476sI")
_MAGICS = (0x0A324655, 0x9E5D5157, 0x0AB16F30)
_HAS_FAMILY = 0x2000
RP2040, RP2350 = 0xE48BFF56, 0xE48BFF59  # families; the second is for the RP2350's Arm cores
_IMAGE_MARKER = struct.pack("<I", 0xFFFFDED3)  # an RP2350 starts only a program that has this in its first sector


class _Block(NamedTuple):
    """The fields of a UF2 block, in order."""

    first_magic: int
    second_magic: int
    flags: int
    address: int
    size: int
    number: int
    total: int
    family: int
    data: bytes
    last_magic: int


def read_firmware(uf2: bytes) -> tuple[int, bytes]:
    """Its family, and the flash that it fills. Raises ValueError, with words to follow the file's name."""
    if not uf2.startswith(struct.pack("<2I", *_MAGICS[:2])):
        raise ValueError("isn't a UF2 file")
    if len(uf2) % _BLOCK.size:
        raise ValueError("is damaged: it is cut short")
    blocks = [_Block(*fields) for fields in _BLOCK.iter_unpack(uf2)]
    family = blocks[0].family
    if family not in (RP2040, RP2350):
        raise ValueError("is for another board: a bundle is for a Raspberry Pi Pico, Pico W, Pico 2 or Pico 2 W")
    if blocks[0].total != len(blocks):
        raise ValueError(f"is damaged: it has {len(blocks)} blocks of {blocks[0].total}")
    for number, block in enumerate(blocks):
        if block != _block(block.address, block.data, number, len(blocks), family):
            raise ValueError(f"is damaged at block {number}")
        if block.address != FLASH + number * _PAGE:
            raise ValueError("is damaged, or holds more than CircuitPython, as a bundle does")
    firmware = b"".join(block.data[:_PAGE] for block in blocks)
    if family == RP2040 and _boot_checksum(firmware[: _PAGE - 4]) != int.from_bytes(
        firmware[_PAGE - 4 : _PAGE], "little"
    ):
        raise ValueError("is damaged: its boot loader's checksum is wrong")
    if family == RP2350 and _IMAGE_MARKER not in firmware[:SECTOR]:
        raise ValueError("is damaged: it lacks the header that an RP2350 starts from")
    return family, firmware


def write(regions: dict[int, bytes], family: int) -> bytes:
    """Make a UF2 file. `regions` has the contents of flash by their addresses, each the start of a sector.

    The boot ROM tells from a block's number whether its sector is erased yet, so one partial sector would spoil
    all that follow it (erratum RP2040-E14). Each region is filled up to whole sectors.
    """
    pages: dict[int, bytes] = {}
    for start, data in sorted(regions.items()):
        whole = data + b"\xff" * (-len(data) % SECTOR)
        pages |= {start + at: whole[at : at + _PAGE] for at in range(0, len(whole), _PAGE)}
    blocks = (_block(address, pages[address], number, len(pages), family) for number, address in enumerate(pages))
    return b"".join(_BLOCK.pack(*block) for block in blocks)


def _block(address: int, data: bytes, number: int, total: int, family: int) -> _Block:
    return _Block(_MAGICS[0], _MAGICS[1], _HAS_FAMILY, address, _PAGE, number, total, family, data, _MAGICS[2])


def _boot_checksum(data: bytes) -> int:
    """CRC-32/MPEG-2, which zlib doesn't have."""
    crc = 0xFFFFFFFF
    for byte in data:
        crc ^= byte << 24
        for _ in range(8):
            crc = crc << 1 ^ (0x104C11DB7 if crc >> 31 else 0)
    return crc
