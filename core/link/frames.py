"""Checked frames on a wire that may spoil or drop bytes. Every version must keep this much, to tell the others so.

A frame is START plus its length, a body, and a check. Only its first byte has the top bit, so no damage outlasts it.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    class Wire(Protocol):
        """Neither call may wait. A `busio.UART` with no timeout is one."""

        def readinto(self, __buffer: bytearray) -> int | None: ...

        def write(self, __data: bytes | memoryview) -> object: ...


START = 0x80
CHECK_BYTES = 3
_PRIME = 2097143  # the last below 2^21: a board would allocate for the integers of a CRC-32


def check_of(frame: bytes | bytearray, end: int) -> int:
    check = 0
    for at in range(end):
        check = (check * 257 + frame[at]) % _PRIME
    return check


class Framer:
    """`longest` is the most that it writes at once, and half the most that it reads at once."""

    def __init__(self, wire: Wire, longest: int) -> None:
        self.wire = wire
        self.outgoing = bytearray(longest)
        whole = memoryview(self.outgoing)
        self._parts = [whole[: end + CHECK_BYTES] for end in range(longest - CHECK_BYTES + 1)]  # slicing allocates
        self._chunk = bytearray(2 * longest)
        self._incoming = bytearray(START + CHECK_BYTES)
        self._filled = self._wanted = 0

    def heard(self, frame: bytearray, end: int) -> None:
        """A sound frame has come, whose body is from 1 up to `end`."""
        raise NotImplementedError

    def write_frame(self, end: int) -> None:
        """The body is in `outgoing`, from 1 up to `end`."""
        frame = self.outgoing
        frame[0] = START + end - 1
        check = check_of(frame, end)
        frame[end] = check & 127
        frame[end + 1] = check >> 7 & 127
        frame[end + 2] = check >> 14
        self.wire.write(self._parts[end])

    def read_frames(self) -> None:
        count = self.wire.readinto(self._chunk)
        if not count:
            return
        chunk, frame = self._chunk, self._incoming
        filled, wanted = self._filled, self._wanted
        for at in range(count):
            byte = chunk[at]
            if byte >= START:
                filled, wanted = 0, byte - START + 1 + CHECK_BYTES
            if filled < wanted:
                frame[filled] = byte
                filled += 1
                if filled == wanted:
                    end = wanted - CHECK_BYTES
                    if end > 1 and check_of(frame, end) == frame[end] | frame[end + 1] << 7 | byte << 14:
                        self.heard(frame, end)
        self._filled, self._wanted = filled, wanted
