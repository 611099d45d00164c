"""The link's protocol over a TCP socket."""

from __future__ import annotations

import socket
from contextlib import suppress

from core.link import ENDED, LEFT
from core.link.connection import Connection

# Each frame resends all unacknowledged bytes, so this size keeps up with play over a round trip of about a second.
LONGEST_FRAME = 120


class _SocketWire:
    """Gives a socket the non-blocking `readinto` and `write` of a board's UART."""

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
        """Send what fits, and drop the rest. The protocol resends it, as it does on a bad cable."""
        with suppress(OSError):
            self._connection.send(data)


class SocketConnection(Connection):
    """A link connection that also ends when its socket closes."""

    wire: _SocketWire

    def __init__(self, connection: socket.socket, is_host: bool) -> None:
        super().__init__(_SocketWire(connection), is_host, LONGEST_FRAME)

    def tick(self) -> None:
        super().tick()
        if self.wire.has_closed and self.state not in ENDED:
            self.state = LEFT
