"""A line over a TCP connection."""

from __future__ import annotations

import socket
from contextlib import suppress

from core.link import ENDED, LEFT
from core.link.connection import Connection

# Each frame repeats all that is under way, so this much keeps up with play over a round trip of about a second.
LONGEST_FRAME = 120


class _SocketWire:
    def __init__(self, connection: socket.socket) -> None:
        connection.setblocking(False)
        with suppress(OSError):  # it has been reset, which the first read finds
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        self._connection = connection
        self.has_closed = False

    def readinto(self, buffer: bytearray) -> int:
        try:
            count = self._connection.recv_into(buffer)
        except BlockingIOError:
            return 0
        except OSError:
            count = 0
        self.has_closed = not count
        return count

    def write(self, data: bytes | memoryview) -> None:
        """What doesn't fit is dropped, as on a bad cable: nothing piles up here."""
        with suppress(OSError):
            self._connection.send(data)


class SocketLine(Connection):
    wire: _SocketWire

    def __init__(self, connection: socket.socket, is_host: bool) -> None:
        super().__init__(_SocketWire(connection), is_host, LONGEST_FRAME)

    def tick(self) -> None:
        super().tick()
        if self.wire.has_closed and self.state not in ENDED:
            self.state = LEFT
