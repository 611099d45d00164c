"""Frames with a checksum, for a wire that may spoil or drop bytes.

A frame is one byte of START plus the body's length, the body, and the checksum. Only its first byte has the top bit
set, so the reader always finds the next frame after a damaged one. Every version of the protocol must keep this
format, so that two ends can find out that their versions differ.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    class Wire(Protocol):
        """A byte stream that never blocks, such as a `busio.UART` with a timeout of 0."""

        def readinto(self, __buffer: bytearray) -> int | None: ...

        def write(self, __data: bytes | memoryview) -> object: ...


START = 0x80
CHECK_BYTES = 3
_PRIME = 2097143  # the largest below 2^21. A CRC-32 would need big integers, which allocate on a board


def check_of(frame: bytes | bytearray, end: int) -> int:
    """The checksum of the bytes before `end`."""
    check = 0
    for at in range(end):
        check = (check * 257 + frame[at]) % _PRIME
    return check


class Framer:
    """Writes and reads frames, and passes each intact one to `on_frame`.

    It writes frames of up to `longest` bytes, and reads up to twice as many bytes at once.
    """

    def __init__(self, wire: Wire, longest: int) -> None:
        self.wire = wire
        self.outgoing = bytearray(longest)
        whole = memoryview(self.outgoing)
        # A slice for each length of frame is made now, because slicing allocates.
        self._parts = [whole[: end + CHECK_BYTES] for end in range(longest - CHECK_BYTES + 1)]
        self._chunk = bytearray(2 * longest)
        self._incoming = bytearray(START + CHECK_BYTES)
        self._filled = self._wanted = 0

    def on_frame(self, frame: bytearray, end: int) -> None:
        """Handle an intact frame, whose body is `frame[1:end]`."""
        raise NotImplementedError

    def write_frame(self, end: int) -> None:
        """Send the body that is in `outgoing[1:end]`."""
        frame = self.outgoing
        frame[0] = START + end - 1
        check = check_of(frame, end)
        frame[end] = check & 127
        frame[end + 1] = check >> 7 & 127
        frame[end + 2] = check >> 14
        self.wire.write(self._parts[end])

    def read_frames(self) -> None:
        """Read what has arrived. A frame may be split between calls."""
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
                        self.on_frame(frame, end)
        self._filled, self._wanted = filled, wanted
