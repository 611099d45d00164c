"""Finds spare.bin in a board's flash, and moves it to other clusters, as a computer might have placed it."""

import struct

from firmware.parts.fat import Volume
from firmware.parts.storage import BACKUP_FILE_BYTES, BACKUP_PATH, BLOCK, SECTOR
from tests.rig.images import drive_start

CHIP_ID = bytes(8)  # of the emulated chips
_ENTRY_NAME = b"SPARE   BIN"


class SpareFile:
    """spare.bin on the drive in `flash`. `border` is a free cluster, the first to be listed in its FAT block."""

    def __init__(self, flash):
        self.flash, start = flash, drive_start(flash)
        self._volume = volume = Volume(lambda address, size: flash[address : address + size], start)
        self.blocks = volume.blocks(BACKUP_PATH)
        self.cluster_bytes, self._bits = volume._cluster_bytes, 8 * (volume._entry(2) - volume._entry(0)) // 2
        self.length = BACKUP_FILE_BYTES // self.cluster_bytes  # in clusters
        borders = (block * 8 * BLOCK // self._bits for block in range(1, 32))
        self.border = next(at for at in borders if not any(map(volume._next, range(at - 60, at + 70))))

    def sector(self):
        """The address of the sector that the board will use."""
        return self.blocks[self._volume.own_sector(self.blocks)]

    def holding(self, log):
        """The flash, with this log as the second copy."""
        at = self.sector()
        return self.flash[:at] + log.ljust(SECTOR - len(CHIP_ID), b"\xff") + CHIP_ID + self.flash[at + SECTOR :]

    def moved_to(self, clusters):
        flash, volume = bytearray(self.flash), self._volume
        data = b"".join(self.flash[at : at + BLOCK] for at in self.blocks)
        links = {volume._cluster(at): 0 for at in self.blocks}
        links |= dict(zip(clusters, [*clusters[1:], (1 << self._bits) - 1], strict=True))
        for cluster, following in links.items():
            at, shift = volume._entry(cluster), cluster * self._bits % 8
            others = int.from_bytes(flash[at : at + 2], "little") & ~((1 << self._bits) - 1 << shift)
            struct.pack_into("<H", flash, at, others | following << shift)
        for index, cluster in enumerate(clusters):
            at = self._address(cluster)
            flash[at : at + self.cluster_bytes] = data[index * self.cluster_bytes :][: self.cluster_bytes]
        struct.pack_into("<H", flash, flash.index(_ENTRY_NAME, drive_start(self.flash)) + 26, clusters[0])
        return SpareFile(bytes(flash))

    def alignments(self):
        """The file in one piece, at each alignment to the sectors. Its first sector spans two blocks of the FAT."""
        last = self._volume._cluster(self._address(self.border) // SECTOR * SECTOR - 1)
        starts = range(last + 1 - SECTOR // self.cluster_bytes, last + 1)
        return [self.moved_to(range(start, start + self.length)) for start in starts]

    def in_pieces(self):
        return self.moved_to(range(self.border, self.border + 2 * self.length, 2))

    def written_twice(self):
        """The file in pieces but for one sector, 512 bytes into which the drive must read another FAT block."""
        start = self._address(self.border + 20) // SECTOR * SECTOR
        sector = range(self._volume._cluster(start), self._volume._cluster(start + SECTOR - 1) + 1)
        earlier = range(self.border - 2 * (self.length - len(sector)) - 2, self.border - 2, 2)
        return self.moved_to([*earlier, *sector])

    def _address(self, cluster):
        return self._volume._data + (cluster - 2) * self.cluster_bytes
