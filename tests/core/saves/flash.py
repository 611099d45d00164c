"""Models of a board's flash, whose power can be cut in any step and in several ways."""

import contextlib
import random

from core.saves.journal import Journal
from firmware.parts.cached_nvm import CachedNvmStore
from firmware.parts.storage import Rp2Store

SECTOR, PAGE = 4096, 256
MARK = b"board id"
# What a cut leaves of the step that it hits: nothing, either end, or any of its bits.
TEARS = ("none", "start", "end", "bits")


class PowerCut(BaseException):
    pass


class Flash:
    """`microcontroller.nvm`, and the sector of the second copy. An erase is a step, and so is programming a page.

    With `reordered`, a write's pages are programmed in any order. With `flush_at`, the drive writes the second copy
    twice, as it does where the FAT's blocks part: first only that many new bytes, with the rest as it was.
    """

    def __init__(self, chip="rp2040", data=None, spare=b"", flush_at=0):
        self.chip, self.flush_at = chip, flush_at
        blank = b"\0" if chip == "esp32" else b"\xff"
        self.data = bytearray(data or b"").ljust(SECTOR if chip == "rp2040" else 2 * SECTOR, blank)
        self.spare = bytearray(spare).ljust(SECTOR, b"\0")
        self.steps_left, self.tear, self.reordered = float("inf"), "none", False
        self.writes = self.erases = 0
        self._dice = random.Random(1)

    def copy(self):
        return Flash(self.chip, self.data, self.spare, self.flush_at)

    def __len__(self):
        return len(self.data)

    def __getitem__(self, where):
        return self.data[where]

    def __setitem__(self, where, new):
        assert len(new) == len(self.data[where])
        self.writes += 1
        wanted = bytearray(self.data)
        wanted[where] = new
        if self.chip == "rp2040" and set(self.data[where]) == {0xFF}:
            self._program(self.data, wanted, where.start, where.stop)
        else:
            self.erases += 1
            self._rewrite(self.data, wanted[: SECTOR if self.chip == "nrf52840" else None])

    def write_spare(self, image):
        if self.flush_at:
            self._rewrite(self.spare, bytes(image[: self.flush_at]) + self.spare[self.flush_at :])
        self._rewrite(self.spare, bytes(image[: -len(MARK)]) + MARK)

    def _rewrite(self, cells, wanted):
        self._step(cells, 0, b"\xff" * len(wanted))
        self._program(cells, wanted, 0, len(wanted))

    def _program(self, cells, wanted, start, stop):
        pages = list(range(start - start % PAGE, stop, PAGE))
        if self.reordered:
            self._dice.shuffle(pages)
        for page in pages:
            low, high = max(page, start), min(page + PAGE, stop)
            self._step(cells, low, wanted[low:high])

    def _step(self, cells, at, new):
        if self.steps_left <= 0:
            old, middle = cells[at : at + len(new)], self._dice.randrange(len(new))
            if self.tear == "bits":
                before, after = int.from_bytes(old), int.from_bytes(new)
                torn = (before ^ (before ^ after) & self._dice.getrandbits(8 * len(new))).to_bytes(len(new))
            else:
                torn = {"none": old, "start": new[:middle] + old[middle:], "end": old[:middle] + new[middle:]}[
                    self.tear
                ]
            cells[at : at + len(new)] = torn
            raise PowerCut
        self.steps_left -= 1
        cells[at : at + len(new)] = new


class ModelStore(Rp2Store):
    def __init__(self, flash, has_spare=True):
        super().__init__(flash, MARK)
        self.flash, self.has_spare = flash, has_spare

    def backups(self):
        return [bytes(self.flash.spare[: -len(MARK)])] if self.flash.spare.endswith(MARK) else []

    def backup_writer(self):
        return self.flash.write_spare if self.has_spare else None


def store_on(flash, has_spare=True):
    return ModelStore(flash, has_spare) if flash.chip == "rp2040" else CachedNvmStore(flash)


def opened(flash, warnings=None, has_spare=True):
    return Journal(store_on(flash, has_spare), (warnings if warnings is not None else []).append)


def save(journal, **values):
    with journal:
        for key, value in values.items():
            journal.put(key, value)


def saved(journal):
    """The values, but for the journal's own note of the damage that it has told."""
    return {key: value for key, value in journal.values().items() if key != "told"}


def contents(flash):
    """What the next power-on finds. The flash stays as it is."""
    return saved(opened(flash.copy()))


def cuts(flash, action, tears=TEARS, orders=(False, True)):
    """The flash after `action(flash)`, cut in each step in turn and in each way. The last is not cut."""
    for tear in tears:
        for reordered in orders:
            for steps in range(1000):
                copy = flash.copy()
                copy.steps_left, copy.tear, copy.reordered = steps, tear, reordered
                copy._dice.seed(f"{tear} {reordered} {steps}")
                with contextlib.suppress(PowerCut):
                    action(copy)
                    break
                yield copy.copy()
    yield copy.copy()
