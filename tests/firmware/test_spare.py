"""Finding the second copy on the drive. Writing it needs real CircuitPython: tests/rig/test_power_cuts.py."""

import struct

import pytest

from core.saves.compaction import Draft
from firmware.parts import storage
from firmware.parts.fat import Volume, own_sector
from tests.core.saves.flash import MARK, Flash
from tests.helpers import ROOT

START = 0x10100000
PATH = "/firmware/spare.bin"


def drive(bits, chain, table_blocks=3):
    """A FAT12 or FAT16 drive whose file has this chain of 1 kB clusters, and where cluster 0 would be."""
    blocks = 2000 if bits == 12 else 14000
    table_blocks += 0 if bits == 12 else 28
    image = bytearray(512 * (1 + table_blocks + 32) + 100 * 1024)
    struct.pack_into("<HBHBHHBH", image, 11, 512, 2, 1, 1, 512, blocks, 0xF8, table_blocks)
    image[510:512] = b"\x55\xaa"
    links = dict(zip(chain, [*chain[1:], (1 << bits) - 1], strict=True)) | {2: 90, 90: (1 << bits) - 1}
    table = sum(following << bits * cluster for cluster, following in links.items())
    image[512 : 512 + 200] = table.to_bytes(200, "little")
    root = 512 * (1 + table_blocks)
    zero = root + 512 * 32 - 2048
    struct.pack_into("<11s15xHI", image, root + 544, b"FIRMWARE   ", 2, 0)
    struct.pack_into("<11s15xHI", image, zero + 90 * 1024 + 64, b"SPARE   BIN", chain[0], 1024 * len(chain))
    return Volume(lambda address, size: bytes(image[address - START :][:size]), START), START + zero


@pytest.mark.parametrize("bits", [12, 16])
@pytest.mark.parametrize("table_blocks", range(3, 11))
def test_the_sector_holds_nothing_but_the_file_wherever_the_clusters_begin(bits, table_blocks):
    chain = [3, 4, 9, 10, 11, *range(20, 31)]
    volume, zero = drive(bits, chain, table_blocks)
    blocks = volume.blocks(PATH)
    assert blocks == [zero + 1024 * cluster + half for cluster in chain for half in (0, 512)]
    start = blocks[own_sector(blocks)]
    assert start % 4096 == 0 and zero + 20 * 1024 <= start <= zero + 27 * 1024


def test_a_file_in_small_pieces_has_no_sector():
    with pytest.raises(OSError, match="in pieces"):
        own_sector(drive(12, [cluster for cluster in range(3, 30) if cluster % 4])[0].blocks(PATH))


def test_what_isnt_a_drive_or_isnt_on_it_is_refused():
    with pytest.raises(OSError, match="no drive"):
        Volume(lambda address, size: b"\xff" * size, START)
    with pytest.raises(OSError, match="no such file"):
        drive(12, [3])[0].blocks("/firmware/other.bin")


def test_of_the_copies_in_a_file_that_has_been_moved_this_boards_latest_counts(tmp_path, monkeypatch):
    def sector(generation, mark):
        return Draft({"a": b"1"}).to_bytes(generation).ljust(4096 - len(mark), b"\xff") + mark

    blank = (ROOT / "firmware/spare.bin").read_bytes()
    monkeypatch.setattr(storage, "SPARE_PATH", str(tmp_path / "spare.bin"))
    store = storage.Rp2Store(Flash(), MARK)
    assert store.spare() == b"" and store.spare_writer() is None
    (tmp_path / "spare.bin").write_bytes(blank)
    assert store.spare() == b""
    (tmp_path / "spare.bin").write_bytes(blank[:512] + sector(255, MARK) + sector(900, b"other id") + sector(256, MARK))
    assert store.spare() == sector(256, MARK)[:-8]
