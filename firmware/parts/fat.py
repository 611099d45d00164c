"""Finds where a file really lies in flash, by reading the drive's FAT12 or FAT16 tables."""

from __future__ import annotations

from struct import unpack_from

from firmware.parts.storage import BLOCK, SECTOR

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_ENTRY = 32  # bytes, for each file in a folder
_MOST_FAT12_CLUSTERS = 4085
_LONGEST_CHAIN = 64  # clusters are followed at most, because a damaged table may run in a circle


class Volume:
    """The FAT drive at the address `start`, in flash that `read(address, size)` reads.

    If no drive is there, it has no `clusters`.
    """

    def __init__(self, read: Callable[[int, int], bytes | bytearray], start: int) -> None:
        self._read = read
        self.clusters = 0
        boot = read(start, BLOCK)
        block, per_cluster, reserved, tables, entries, total, _, table_blocks = unpack_from("<HBHBHHBH", boot, 11)
        if block != BLOCK or boot[510:] != b"\x55\xaa" or not per_cluster or not table_blocks:
            return
        self._cluster_bytes: int = per_cluster * BLOCK
        self._table: int = start + reserved * BLOCK
        self._root: int = self._table + tables * table_blocks * BLOCK
        self._data: int = self._root + entries * _ENTRY
        end = start + (total or unpack_from("<I", boot, 32)[0]) * BLOCK
        self.clusters = (end - self._data) // self._cluster_bytes

    def blocks(self, path: str) -> list[int]:
        """The address of each whole 512 bytes of a file. Its names must be 8.3 names."""
        blocks, size = list(range(self._root, self._data, BLOCK)), 0
        for part in path.upper().split("/")[1:]:
            stem, _, extension = part.partition(".")
            cluster, size = self._find(blocks, f"{stem:<8}{extension:<3}".encode())
            blocks = []
            for _link in range(_LONGEST_CHAIN):
                if not 2 <= cluster < self.clusters + 2:
                    break
                start = self._data + (cluster - 2) * self._cluster_bytes
                blocks.extend(range(start, start + self._cluster_bytes, BLOCK))
                cluster = self._next(cluster)
        return blocks[: size // BLOCK]

    def own_sector(self, blocks: list[int]) -> int:
        """The index of a block, after the file's first, that begins a flash sector which holds nothing but the file.

        The drive writes its cache to flash whenever it reads, and it reads to follow a file into the next block of the
        FAT. That would erase the sector twice, so we take one whose clusters are listed in one block, if there is one.
        """
        fallback = 0
        for first in range(1, len(blocks)):
            start = blocks[first]
            if start % SECTOR == 0 and blocks[first : first + 8] == list(range(start, start + SECTOR, BLOCK)):
                # The drive finds each cluster in the entry of the one before it.
                if len({self._entry(self._cluster(blocks[first + at])) // BLOCK for at in (-1, 0, 7)}) == 1:
                    return first
                fallback = first
        if not fallback:
            raise OSError("is in pieces")
        return fallback

    def _find(self, folder: list[int], name: bytes) -> tuple[int, int]:
        for address in folder:
            entries = self._read(address, BLOCK)
            at = entries.find(name)
            if at >= 0 and at % _ENTRY == 0:
                cluster, size = unpack_from("<HI", entries, at + 26)
                return cluster, size
        raise OSError("is missing")

    def _cluster(self, address: int) -> int:
        return (address - self._data) // self._cluster_bytes + 2

    def _entry(self, cluster: int) -> int:
        """The address of a cluster's entry in the FAT, which takes 16 bits or 12."""
        return self._table + (cluster * 2 if self.clusters > _MOST_FAT12_CLUSTERS else cluster * 3 // 2)

    def _next(self, cluster: int) -> int:
        pair = int.from_bytes(self._read(self._entry(cluster), 2), "little")
        if self.clusters > _MOST_FAT12_CLUSTERS:
            return pair
        return pair >> 4 if cluster & 1 else pair & 0xFFF
