"""CircuitPython's heap, read from outside: the board runs what users run, and is not disturbed.

The layouts are those of py/gc.c, py/qstr.h and py/obj.h, in CircuitPython 9 and 10 on a 32-bit chip.
"""

from __future__ import annotations

import re
import struct
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property

from tests.rig.images import NVM_SIZE, drive_start

FLASH, RAM = 0x10000000, 0x20000000
BLOCK = 16
_NAME_TAG = 0b0110
_IMMEDIATES = {0x0E: None, 0x1E: False, 0x3E: True}
_POOL_HEAD = 24


@dataclass(frozen=True)
class Pool:
    """One piece of the table of names. When the last is full, a larger one is added."""

    address: int
    first: int
    room: int
    used: int


@dataclass(frozen=True)
class Object:
    """Something on the board. `thing["name"]` is an attribute of an instance, and `thing[0]` an item of a list."""

    heap: Heap
    address: int

    @property
    def kind(self) -> str | None:
        return self.heap.kind(self.address)

    def attributes(self) -> dict:
        return self.heap.table(self.address)

    def __getitem__(self, key: str | int):
        return self.attributes()[key] if isinstance(key, str) else self.items()[key]

    def items(self) -> list:
        word, at = self.heap.word, self.address
        start, count = (at + 8, word(at + 4)) if self.kind == "tuple" else (word(at + 12), word(at + 8))
        return [self.heap.value(word(start + 4 * index)) for index in range(count)]


class Heap:
    """The heap as `gc.collect()` would leave it now. With `collect=False` it holds its garbage, and is read sooner."""

    def __init__(self, pico, collect: bool = True) -> None:
        self._firmware = _firmware(pico.flash_at_start[: drive_start(pico.flash_at_start) - NVM_SIZE])
        calls = ["collect"] * collect + ["mem_alloc", "mem_free"]
        results, self._ram = pico.call_aside(*(self._firmware.function(name) for name in calls))
        self.allocated, self.free = (result >> 1 for result in results[-2:])
        self.words = memoryview(self._ram).cast("I")

    def word(self, address: int) -> int:
        return int.from_bytes(self.read(address, 4), "little")

    def read(self, address: int, size: int) -> bytes:
        memory, at = (self._ram, address - RAM) if address >= RAM else (self._firmware.flash, address - FLASH)
        return memory[at : at + size] if at >= 0 else b""

    @cached_property
    def _areas(self) -> list[tuple[int, bytes]]:
        """Where each part of the heap starts, and a byte for each block: 0 free, 1 or 3 a first, 2 a later one."""
        words, areas = self.words, []

        def pool_of(i):
            if RAM <= words[i + 1] < words[i + 3] < RAM + len(self._ram) and words[i + 2]:
                return next((words[at] for at in (i + 4, i + 5) if words[at + 1] - words[at] == 64 * words[i + 2]), 0)
            return 0

        index = next(i for i in range(len(words) - 7) if pool_of(i))
        while index >= 0:
            table = self.read(words[index + 1], words[index + 2])
            areas.append((pool_of(index), bytes(byte >> shift & 3 for byte in table for shift in (0, 2, 4, 6))))
            index = (words[index] - RAM) // 4
        return areas

    @cached_property
    def blocks(self) -> dict[int, int]:
        """Each allocation's address and size."""
        return {
            start + BLOCK * found.start(): BLOCK * len(found[0])
            for start, marks in self._areas
            for found in re.finditer(rb"[\x01\x03]\x02*", marks)
        }

    @cached_property
    def largest_free(self) -> int:
        """The largest thing that could be allocated: a gap in the heap, or memory that it hasn't grown into."""
        gaps = [BLOCK * len(gap) for _, marks in self._areas for gap in re.findall(rb"\x00+", marks)]
        return max(*gaps, self.free - sum(gaps))

    @cached_property
    def pools(self) -> list[Pool]:
        """The part of the table of names that is in the heap."""
        pools, last = [], self._firmware.last_pool
        following = {(self.word(at), self.word(at + 4) & 0xFFFF): at for at in self.blocks}
        while at := following.get((last.address, last.first + last.used)):
            last = Pool(at, last.first + last.used, self.word(at + 8), self.word(at + 12))
            pools.append(last)
        return pools

    @cached_property
    def names(self) -> list[str]:
        """Every name and short string that was added to the table, in order."""
        starts = (self.word(pool.address + _POOL_HEAD + 4 * i) for pool in self.pools for i in range(pool.used))
        return [self.read(start, 256).partition(b"\0")[0].decode(errors="replace") for start in starts]

    @cached_property
    def _all_names(self) -> list[str]:
        return self._firmware.names + self.names

    def name(self, number: int) -> str:
        """The name with that number in the table."""
        return self._all_names[number] if number < len(self._all_names) else "?"

    def modules(self) -> list[str]:
        """The name of each module whose globals are alive, whether or not it is in `sys.modules`."""
        names = (self.table(found.address).get("__name__") for found in self.instances("dict"))
        return [name for name in names if isinstance(name, str)]

    def kind(self, address: int) -> str | None:
        """The name of the class of the object at an address, if it is one."""
        kind = self.word(address)
        if kind & 3 or self.word(kind) != self._firmware.type_of_types:
            return None
        name = self.word(kind + 4) >> 16
        return self._all_names[name] if name < len(self._all_names) else None  # garbage may point at anything

    def value(self, word: int):
        if word & 1:
            return (word - (word >> 31 << 32)) >> 1
        if word & 15 == _NAME_TAG and word >> 4 < len(self._all_names):
            return self._all_names[word >> 4]
        if word in _IMMEDIATES:
            return _IMMEDIATES[word]
        if self.kind(word) == "str":
            return self.read(self.word(word + 12), self.word(word + 8)).decode()
        return Object(self, word)

    def table(self, address: int) -> dict:
        """The contents of a dict, or the attributes of an instance."""
        pairs = struct.iter_unpack("<II", self.read(self.word(address + 12), 8 * self.word(address + 8)))
        return {self.value(key): self.value(value) for key, value in pairs if key > 4}

    def instances(self, kind: str) -> Iterator[Object]:
        return (Object(self, address) for address in self.blocks if self.kind(address) == kind)


class _Firmware:
    """What is needed of an image, which has no symbols. All of it is found from the names of the `gc` module."""

    def __init__(self, flash: bytes) -> None:
        self.flash = flash
        self._words = words = memoryview(flash).cast("I")
        strings = (FLASH + found.start() for found in re.finditer(b"mem_free\0", flash))
        index = next(index for string in strings for index in self._indexes(string))
        while words[index] >= FLASH:  # back along the pool's pointers, to its count
            index -= 1
        self.last_pool = self._pool(FLASH + 4 * (index - 3))
        self.names = self._names(self.last_pool)
        self.type_of_types = self._word(self._word(self._object("mem_free")))

    def _word(self, address: int) -> int:
        return self._words[(address - FLASH) // 4]

    def _indexes(self, word: int) -> list[int]:
        places = re.finditer(re.escape(struct.pack("<I", word)), self.flash)
        return [found.start() // 4 for found in places if found.start() % 4 == 0]

    def _pool(self, address: int) -> Pool:
        return Pool(address, self._word(address + 4) & 0xFFFF, self._word(address + 8), self._word(address + 12))

    def _names(self, pool: Pool) -> list[str]:
        starts = (self._word(pool.address + _POOL_HEAD + 4 * index) - FLASH for index in range(pool.used))
        names = [self.flash[start : self.flash.index(0, start)].decode() for start in starts]
        return self._names(self._pool(self._word(pool.address))) + names if pool.first else names

    def _object(self, name: str) -> int:
        values = (self._words[index + 1] for index in self._indexes(self.names.index(name) << 4 | _NAME_TAG))
        return next(value for value in values if FLASH < value < FLASH + len(self.flash))

    @cache  # noqa: B019 - an image's facts live as long as the process
    def function(self, name: str) -> int:
        return self._word(self._object(name) + 4)


_firmware = cache(_Firmware)
