"""A display chip's SPI pins. They pass on only the bytes that a real chip would take in."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Protocol

_COMMANDS, _DATA = b"\x00", b"\x40"  # as I2C marks them
_SHORTEST_RESET_MS = 0.01
_MODES = (0, 3)  # those in which data is steady at the clock's rising edge


class Chip(Protocol):
    """A display controller. One on I2C also has an `address`."""

    now: float  # the time of the next transfer, in ms
    ignored: Counter[str]  # how many bytes were lost, for each reason
    is_upset_by_reset: bool  # whether a reset with CS low makes it miscount bits in mode 0

    def power_on(self) -> None: ...

    def reset(self) -> None: ...

    def transfer(self, payload: Sequence[int]) -> int:
        """Take bytes behind one that is 0x40 for data and 0 for commands; return how much of the picture changed."""


class SpiPort:
    """CS starts low, and stays so on a module that has no such pin. Times are in ms."""

    def __init__(self, chip: Chip) -> None:
        self.chip = chip
        self.selected = True
        self._reset_since: float | None = None
        self._needs_mode_3 = chip.is_upset_by_reset
        self._out_of_step = False

    def set_cs(self, high: bool) -> None:
        """Raising CS restarts the chip's count of bits."""
        self.selected = not high
        if high:
            self._needs_mode_3 = self._out_of_step = False

    def set_reset(self, high: bool, now: float) -> None:
        since = self._reset_since
        if not high:
            self._reset_since = now if since is None else since
        elif since is not None:
            self._reset_since = None
            if now - since >= _SHORTEST_RESET_MS:
                self._needs_mode_3, self._out_of_step = self.selected and self.chip.is_upset_by_reset, False
                self.chip.now = now
                self.chip.reset()

    def glitch(self) -> None:
        """Noise on the clock wire. A selected chip counts it as a bit, and so misreads every later byte."""
        self._out_of_step |= self.selected

    def write(self, data: bytes, is_data: bool, mode: int, now: float) -> int:
        """Returns how much of the picture changed."""
        if reason := self._why_not(mode):
            self.chip.ignored[reason] += len(data)
            return 0
        self.chip.now = now
        return self.chip.transfer((_DATA if is_data else _COMMANDS) + data)

    def _why_not(self, mode: int) -> str | None:
        if not self.selected:
            return "CS is high"
        if self._reset_since is not None:
            return "RESET is low"
        if mode not in _MODES:
            return f"SPI mode {mode}"
        if mode == 0 and self._needs_mode_3:
            return "SPI mode 0, with CS low since the reset"
        return "out of step after a glitch" if self._out_of_step else None
