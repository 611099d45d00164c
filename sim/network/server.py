"""The host's side of a connection: listens until one client has sent the right code."""

from __future__ import annotations

import errno
import hmac
import selectors
import socket
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from sim.errors import UserError
from sim.network.addresses import Address
from sim.network.handshake import GREETING_BYTES, USUAL_PORT, WELCOME, WRONG, greeting, new_code

EVERYWHERE = "0.0.0.0"
GUESS_SECONDS = 1.0  # after a wrong code, the next from that address waits so long
TIMEOUT_SECONDS = 15.0
MAX_CLIENTS = 64
_POLL_SECONDS = 0.1


@dataclass(eq=False)
class _Client:
    """A connection that hasn't been accepted or refused yet."""

    connection: socket.socket
    host: str
    since: float
    received: bytes = b""

    def has_sent_code(self) -> bool:
        return len(self.received) == GREETING_BYTES or b"\n" in self.received


class Server:
    """Waits for the guest. It never blocks on one client, so none can hold up another.

    With no `port` it takes the usual one, or any if that is in use.
    """

    def __init__(self, host: str, port: int | None, clock: Callable[[], float] = time.monotonic) -> None:
        self.code = new_code()
        self._clock = clock
        self._listener = _listen(host, port)
        self._listener.setblocking(False)
        self.address = Address(*self._listener.getsockname()[:2])
        self._selector = selectors.DefaultSelector()
        self._selector.register(self._listener, selectors.EVENT_READ)
        self._clients: list[_Client] = []  # the oldest first
        self._blocked_until: dict[str, float] = {}

    def close(self) -> None:
        for client in list(self._clients):
            self._forget(client).close()
        self._selector.close()
        self._listener.close()

    def wait(self) -> socket.socket:
        while not (guest := self.poll(_POLL_SECONDS)):
            pass
        return guest

    def poll(self, seconds: float) -> socket.socket | None:
        """Handle whatever happens within that time. Returns the guest's connection, once it has sent the right code."""
        for key, _ in self._selector.select(seconds):
            if not key.data:
                self._accept()
            elif key.data in self._clients:
                self._receive(key.data)
        now = self._clock()
        self._blocked_until = {host: until for host, until in self._blocked_until.items() if until > now}
        for client in list(self._clients):
            if client.has_sent_code() and client.host not in self._blocked_until:
                if self._answer(client):
                    return client.connection
            elif now - client.since > TIMEOUT_SECONDS:
                self._forget(client).close()
        return None

    def _accept(self) -> None:
        with suppress(OSError):  # it has hung up already
            connection, address = self._listener.accept()
            connection.setblocking(False)
            client = _Client(connection, address[0], self._clock())
            self._clients.append(client)
            self._selector.register(connection, selectors.EVENT_READ, client)
        if len(self._clients) > MAX_CLIENTS:  # drop one from the address that has the most
            counts = Counter(client.host for client in self._clients)
            self._forget(max(self._clients, key=lambda client: counts[client.host])).close()

    def _receive(self, client: _Client) -> None:
        try:
            more = client.connection.recv(GREETING_BYTES - len(client.received))
        except BlockingIOError:
            return
        except OSError:
            more = b""
        if not more:
            self._forget(client).close()
            return
        client.received += more
        if client.has_sent_code():
            self._selector.unregister(client.connection)

    def _answer(self, client: _Client) -> bool:
        connection = self._forget(client)
        is_right = hmac.compare_digest(client.received, greeting(self.code))
        if not is_right:
            self._blocked_until[client.host] = self._clock() + GUESS_SECONDS
        with suppress(OSError):
            if not _has_hung_up(connection):  # a guest who gave up waiting mustn't use up the one place
                connection.send(WELCOME if is_right else WRONG)
                if is_right:
                    return True
        connection.close()
        return False

    def _forget(self, client: _Client) -> socket.socket:
        self._clients.remove(client)
        if not client.has_sent_code():
            self._selector.unregister(client.connection)
        return client.connection


def _has_hung_up(connection: socket.socket) -> bool:
    try:
        return not connection.recv(1, socket.MSG_PEEK)
    except BlockingIOError:
        return False


def _listen(host: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    address = (host, USUAL_PORT if port is None else port)
    try:
        return socket.create_server(address, family=family, dualstack_ipv6=host == "::")
    except (OSError, ValueError, TypeError) as error:
        number = error.errno if isinstance(error, OSError) else None
        if port is None and number == errno.EADDRINUSE:
            return _listen(host, 0)
        causes = {errno.EADDRINUSE: "another program has that port", errno.EACCES: "that port isn't allowed"}
        cause = causes.get(number or 0, "that isn't an address of this computer")
        raise UserError(f"can't listen on {host[:60]} port {address[1]}: {cause}") from None
