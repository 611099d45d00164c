"""Finding the second copy on the drive. Writing it needs real CircuitPython: tests/rig/test_power_cuts.py."""

import builtins
import importlib
import io
import os
import random
import runpy
import struct
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from core.saves.compaction import CompactedLog
from core.saves.journal import Journal, Store
from firmware.parts import find_store, storage
from firmware.parts.cached_nvm import CachedNvmStore
from firmware.parts.fat import Volume
from tests.core.saves.flash import MARK, Flash, save
from tests.core.saves.torn_copies import sector_of
from tests.helpers import ROOT

START = 0x10100000
PATH = "/firmware/spare.bin"
BLANK = (ROOT / "firmware/spare.bin").read_bytes()
IN_PIECES = [cluster for cluster in range(3, 30) if cluster % 4][:16]


def drive(bits, chain, table_blocks=3, size=None):
    """A FAT12 or FAT16 drive whose file has this chain of 1 kB clusters, and where in it cluster 0 would be."""
    blocks = 2000 if bits == 12 else 14000
    table_blocks += 0 if bits == 12 else 28
    image = bytearray(512 * (1 + table_blocks + 32) + 400 * 1024)
    struct.pack_into("<HBHBHHBH", image, 11, 512, 2, 1, 1, 512, blocks, 0xF8, table_blocks)
    image[510:512] = b"\x55\xaa"
    links = dict(zip(chain, [*chain[1:], (1 << bits) - 1], strict=True)) | {2: 90, 90: (1 << bits) - 1}
    table = sum(following << bits * cluster for cluster, following in links.items())
    image[512 : 512 + 800] = table.to_bytes(800, "little")
    root = 512 * (1 + table_blocks)
    zero = root + 512 * 32 - 2048
    struct.pack_into("<11s15xHI", image, root + 544, b"FIRMWARE   ", 2, 0)
    entry = (b"SPARE   BIN", chain[0], size or 1024 * len(chain))
    struct.pack_into("<11s15xHI", image, zero + 90 * 1024 + 64, *entry)
    return image, zero


def volume_of(image):
    return Volume(lambda address, size: bytes(image[address - START : address - START + size]), START)


@pytest.mark.parametrize("bits", [12, 16])
@pytest.mark.parametrize("table_blocks", range(3, 11))
def test_the_sector_holds_nothing_but_the_file_wherever_the_clusters_begin(bits, table_blocks):
    chain = [3, 4, 9, 10, 11, *range(20, 31)]
    image, zero = drive(bits, chain, table_blocks)
    volume = volume_of(image)
    blocks = volume.blocks(PATH)
    assert blocks == [START + zero + 1024 * cluster + half for cluster in chain for half in (0, 512)]
    start = blocks[volume.own_sector(blocks)] - START
    assert start % 4096 == 0 and zero + 20 * 1024 <= start <= zero + 27 * 1024


@pytest.mark.parametrize("bits", [12, 16])
@pytest.mark.parametrize("table_blocks", range(3, 11))
def test_the_sector_is_one_that_the_drive_writes_without_reading_another_block_of_the_fat(bits, table_blocks):
    border = 4096 // bits  # the first cluster whose entry ends in the FAT's second block
    for first in range(border - 17, border + 2):
        image, zero = drive(bits, list(range(first, first + 16)), table_blocks)
        volume = volume_of(image)
        blocks = volume.blocks(PATH)
        start = blocks[volume.own_sector(blocks)] - START - zero
        followed = range((start - 1) // 1024, (start + 4095) // 1024)
        assert len({(cluster * bits + bits - 1) // 4096 for cluster in followed}) == 1 and start > first * 1024, first


def test_a_file_whose_only_sector_spans_two_blocks_of_the_fat_is_still_used():
    image, zero = drive(12, [5, *range(339, 344)], 5)
    volume = volume_of(image)
    blocks = volume.blocks(PATH)
    assert blocks[volume.own_sector(blocks)] == START + zero + 339 * 1024


def test_what_isnt_a_drive_has_no_clusters():
    good, _ = drive(12, [3])
    assert volume_of(good).clusters == (2000 - 36) // 2
    for at, spoilt in ((12, 4), (13, 0), (22, 0), (510, 0)):
        assert not volume_of(good[:at] + bytes([spoilt]) + good[at + 1 :]).clusters


class File(io.BytesIO):
    """spare.bin on the drive. What is written reaches flash at the next read, and closing it then is a fault."""

    def __init__(self, board):
        super().__init__(board.image[board.file_at :][: board.size])
        self.board, self.is_changed = board, False
        self.pointer = board.ram[id(self) + board.pointer_at] = board.word((id(board) + 8).to_bytes(8, "little"))

    def write(self, data):
        self.is_changed = True
        return super().write(data)

    def read(self, size):
        assert size <= 512 or not self.is_changed  # in a compaction, the heap may have no larger block
        if not any(self.pointer):
            raise OSError("the file is closed")
        if self.is_changed:
            self.board.image[self.board.file_at : self.board.file_at + self.board.size] = self.getvalue()
            if self.board.stuck_at:
                self.board.image[self.board.stuck_at] ^= 1
        return super().read(size)

    def __exit__(self, *_):
        assert not (self.is_changed and any(self.pointer)), "closing it rewrites its folder"


class Psram(bytearray):
    """Memory that `memorymap` can read but not write."""

    def __setitem__(self, where, new):
        raise RuntimeError("Unable to write to read-only memory")


class Board:
    """As much of CircuitPython on a Pico as boot.py and the second copy use."""

    def __init__(self, monkeypatch, chain=range(3, 19), size=16384, label=BLANK[:512], **facts):
        self.chip, self.version, self.reads_flash, self.read_only = "rp2040", 10, True, False
        self.code, self.exists, self.drive_start, self.stuck_at = (ROOT / "code.py").read_bytes(), True, START, 0
        self.pointer_at, self.word = 4, bytearray
        vars(self).update(facts)
        self.image, zero = drive(12, list(chain), size=size)
        self.file_at, self.size, self.ram, self.is_protected = zero + 1024 * chain[0], size, {}, True
        self.image[self.file_at : self.file_at + 512] = label.ljust(512)
        if not self.exists:
            self.image = self.image.replace(b"SPARE   BIN", b"OTHER   BIN")
        self.nvm, clusters, real_open = Flash(), volume_of(self.image).clusters, open
        modules = {
            "usb_hid": None,
            "memorymap": SimpleNamespace(AddressRange=self.address_range),
            "storage": SimpleNamespace(remount=self.remount, getmount={"/": self}.__getitem__),
            "microcontroller": SimpleNamespace(nvm=self.nvm, cpu=SimpleNamespace(uid=MARK)),
        }
        for name, module in modules.items():
            monkeypatch.setitem(sys.modules, name, module)
        if self.reads_flash is None:
            monkeypatch.setitem(sys.modules, "memorymap", None)
        self.backup_sector = importlib.import_module("firmware.parts.backup_sector")
        monkeypatch.setattr(self.backup_sector, "memorymap", sys.modules["memorymap"])
        monkeypatch.setattr(self.backup_sector, "storage", modules["storage"])
        monkeypatch.setattr(sys.implementation, "version", (self.version, 0, 0))
        monkeypatch.setattr(os, "uname", lambda: (self.chip,), raising=False)
        monkeypatch.setattr(os, "statvfs", {"/": (1024, 1024, clusters)}.__getitem__, raising=False)
        on_drive = (PATH, "/code.py")
        monkeypatch.setattr(
            builtins,
            "open",
            lambda path, *rest, **keys: (self.open if path in on_drive else real_open)(path, *rest, **keys),
        )

    def open(self, path, mode):
        assert mode in ("rb", "r+b")
        if path != PATH:
            return io.BytesIO(self.code)
        if not self.exists or (mode != "rb" and (self.read_only or self.is_protected)):
            raise OSError(path)
        self.ram.clear()
        return File(self)

    def address_range(self, start, length):
        if start >> 28 != 1 or start in self.ram:
            assert length == 4
            return self.ram.get(start, bytearray(length))
        if not self.reads_flash:
            raise ValueError("Address range not allowed")
        at = start - self.drive_start
        return self.image[at : at + length].ljust(length) if at >= 0 else bytes(length)

    def remount(self, path, readonly, disable_concurrent_write_protection):
        assert readonly  # or else a computer couldn't write to the drive
        self.is_protected = not disable_concurrent_write_protection

    def power_on(self):
        runpy.run_path(ROOT / "boot.py")
        return Journal(storage.board_store(), print)


@pytest.mark.parametrize(
    "facts", [{}, {"version": 9}, {"pointer_at": 8}, {"drive_start": 0x10181000}, {"drive_start": 0x102FF000}], ids=str
)
def test_a_usable_second_copy_is_written_and_found_again_without_a_word(facts, monkeypatch, capsys):
    board = Board(monkeypatch, **facts)
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "firmware.parts.backup_sector", None)  # a power-on needs no more code
        journal = board.power_on()
    save(journal, a=b"1")
    before = bytes(board.image)
    journal.tidy()
    journal.compact()
    at = board.image.index(sector_of(bytes(board.nvm.data[: journal.log.end])))
    assert at % 4096 == 0 and (board.image[:at], board.image[at + 4096 :]) == (before[:at], before[at + 4096 :])
    board.nvm.data[:] = b"\xff" * 4096
    assert board.power_on().values() == {"a": b"1"} and not capsys.readouterr().out


@pytest.mark.parametrize(
    ("facts", "words", "is_protected"),
    [
        ({"exists": False}, "spare.bin is missing. Delete it if it is there, install", True),
        ({"size": 16383}, "spare.bin is cut short. Delete it", True),
        ({"label": b"Someone else's"}, "spare.bin isn't Pocketmino's. Delete it", True),
        ({"read_only": True}, "is read-only, or Pocketmino's boot.py hasn't run. Make it writable", False),
        ({"code": b"import mine"}, "boot.py hasn't run", True),
        ({"reads_flash": False}, "doesn't let us read flash. Use CircuitPython 9 or 10", True),
        ({"reads_flash": None}, "doesn't let us read flash", True),
        ({"version": 11}, "hasn't been tried on this CircuitPython. Use CircuitPython 9 or 10", True),
        ({"version": 8}, "hasn't been tried", True),
    ],
    ids=str,
)
def test_the_console_says_once_at_power_on_why_there_is_no_second_copy(facts, words, is_protected, monkeypatch, capsys):
    board = Board(monkeypatch, **facts)
    before, journal = bytes(board.image), board.power_on()
    said = capsys.readouterr().out
    assert "no second copy" in said and words in said and board.is_protected == is_protected
    save(journal, a=b"1")
    journal.compact()
    assert not capsys.readouterr().out and board.image == before and not journal.failing


@pytest.mark.parametrize("occasion", [Journal.tidy, Journal.compact])
@pytest.mark.parametrize(
    ("facts", "words"),
    [
        ({"chain": IN_PIECES}, "is in pieces. Delete it"),
        ({"pointer_at": 12}, "this board's file objects aren't as"),
        ({"word": Psram}, "file objects aren't as"),
        ({"drive_start": 0x10200000}, "isn't where we look"),
    ],
)
def test_what_only_a_closer_look_shows_is_said_at_the_first_sleep_or_compaction(
    occasion, facts, words, monkeypatch, capsys
):
    journal = Board(monkeypatch, **facts).power_on()
    occasion(journal)
    occasion(journal)
    assert capsys.readouterr().out.count(words) == 1


def test_no_file_object_is_touched_on_an_untried_version_even_where_the_drive_is_writable(monkeypatch):
    board = Board(monkeypatch, version=11)
    board.is_protected = False
    journal = board.power_on()
    monkeypatch.setattr(board.backup_sector, "_drive_pointer", None)
    assert journal.store.backup_writer() is None


def test_other_chips_keep_their_write_protection_and_say_nothing(monkeypatch, capsys):
    board = Board(monkeypatch, chip="nRF52840")
    assert isinstance(board.power_on().store, CachedNvmStore) and board.is_protected and not capsys.readouterr().out


@pytest.mark.parametrize("offset", [0, 130, 4095])
def test_a_write_raises_only_if_the_sector_does_not_take_it(offset, monkeypatch):
    board = Board(monkeypatch)
    write, image = board.power_on().store.backup_writer(), memoryview(bytearray(b"\xff" * 4096))
    image[:4000] = random.Random(1).randbytes(4000)
    before = bytes(image)
    write(image)
    board.stuck_at = board.backup_sector._find_sector()[1] - START + offset
    with pytest.raises(OSError, match="didn't read back"):
        write(image)
    assert image == before


def test_every_copy_of_this_boards_in_a_file_that_has_been_moved_is_found(tmp_path, monkeypatch):
    first, last = (sector_of(CompactedLog({"a": b"1"}, generation).to_bytes()) for generation in (1, 2))
    monkeypatch.setattr(find_store, "BACKUP_PATH", str(tmp_path / "spare.bin"))
    store = storage.Rp2Store(Flash(), MARK)
    assert store.backups() == []
    (tmp_path / "spare.bin").write_bytes(BLANK[:512] + first + first[:-8] + b"other id" + bytes(3584) + last)
    assert store.backups() == [first[:-8], last[:-8]] and len(BLANK) == storage.BACKUP_FILE_BYTES


def test_with_no_nvm_a_board_keeps_its_saves_in_memory_and_a_raspberry_pi_in_a_file(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "microcontroller", SimpleNamespace())
    assert storage.board_store().path == Path.home() / ".pocketmino/saves.bin"
    monkeypatch.setattr(find_store, "ON_BOARD", True)
    assert type(storage.board_store()) is Store and "This board has no nvm" in capsys.readouterr().out
    monkeypatch.setattr(os, "uname", lambda: ("esp32",), raising=False)
    sys.modules["microcontroller"].nvm = Flash("esp32")
    assert storage.board_store().size == 4096


def test_a_file_may_end_in_the_drives_last_cluster_but_is_not_followed_beyond_it():
    image, _ = drive(12, [3, 100, 101, 102])
    struct.pack_into("<H", image, 19, 36 + 2 * 100)  # the drive has 100 clusters, numbered from 2
    assert len(volume_of(image).blocks(PATH)) == 6


def test_the_sector_may_follow_the_files_label_at_once():
    volume = volume_of(drive(12, list(range(3, 19)), 4)[0])
    assert volume.own_sector(volume.blocks(PATH)) == 1


def test_a_large_drive_gives_its_size_in_four_bytes():
    image, _ = drive(16, [3])
    struct.pack_into("<H", image, 19, 0)
    struct.pack_into("<I", image, 32, 64 + 2 * 40_000 + 1)
    assert volume_of(image).clusters == 40_000


def test_a_file_may_be_the_first_in_a_block_of_its_folder():
    image, _ = drive(12, [3])
    at = image.index(b"SPARE   BIN")
    image[at - 64 : at + 32] = image[at : at + 32] + bytes(64)
    assert len(volume_of(image).blocks(PATH)) == 2


def test_a_name_counts_only_at_the_start_of_an_entry():
    image, _ = drive(12, [3, 4])
    image[512 * 4 + 40 : 512 * 4 + 51] = (
        b"FIRMWARE   "  # in the root's first block, and the real entry is in its second
    )
    assert len(volume_of(image).blocks(PATH)) == 4


def test_only_the_first_16_kb_of_a_longer_file_are_used(monkeypatch, capsys):
    journal = Board(monkeypatch, chain=IN_PIECES + list(range(40, 56)), size=32768).power_on()
    assert journal.store.backup_writer() is None and "is in pieces" in capsys.readouterr().out
