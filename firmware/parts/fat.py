"""Finds where a file really lies in flash, by reading the drive's FAT12 or FAT16 tables."""

from __future__ import annotations

from struct import unpack_from

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

SECTOR = 4096  # what flash erases at once
BLOCK = 512
_ENTRY = 32
_MOST_FAT12_CLUSTERS = 4085
_LONGEST_CHAIN = 64  # clusters. A damaged table may run in a circle


class Volume:
    """The drive at the address `start`. `read(address, size)` reads flash. Raises OSError if no drive is there."""

    def __init__(self, read: Callable[[int, int], bytes | bytearray], start: int) -> None:
        self._read = read
        boot = read(start, BLOCK)
        block, per_cluster, reserved, tables, entries, total, _, table_blocks = unpack_from("<HBHBHHBH", boot, 11)
        if block != BLOCK or boot[510:] != b"\x55\xaa" or not per_cluster or not table_blocks:
            raise OSError("no drive")
        self._cluster_bytes: int = per_cluster * BLOCK
        self._table: int = start + reserved * BLOCK
        self._root: int = self._table + tables * table_blocks * BLOCK
        self._data: int = self._root + entries * _ENTRY
        end = start + (total or unpack_from("<I", boot, 32)[0]) * BLOCK
        self.clusters: int = (end - self._data) // self._cluster_bytes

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
                blocks += list(range(start, start + self._cluster_bytes, BLOCK))
                cluster = self._next(cluster)
        return blocks[: size // BLOCK]

    def _find(self, folder: list[int], name: bytes) -> tuple[int, int]:
        for address in folder:
            entries = self._read(address, BLOCK)
            at = entries.find(name)
            if at >= 0 and at % _ENTRY == 0:
                cluster, size = unpack_from("<HI", entries, at + 26)
                return cluster, size
        raise OSError("no such file")

    def _next(self, cluster: int) -> int:
        if self.clusters > _MOST_FAT12_CLUSTERS:
            return int.from_bytes(self._read(self._table + cluster * 2, 2), "little")
        pair = int.from_bytes(self._read(self._table + cluster * 3 // 2, 2), "little")
        return pair >> 4 if cluster & 1 else pair & 0xFFF


def own_sector(blocks: list[int]) -> int:
    """The index of the first block, after the file's label, to begin a sector that holds nothing but this file."""
    for first in range(1, len(blocks)):
        start = blocks[first]
        if start % SECTOR == 0 and blocks[first : first + 8] == list(range(start, start + SECTOR, BLOCK)):
            return first
    raise OSError("the file is in pieces")
