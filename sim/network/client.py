"""The guest's side of a connection: connects to the host, and sends the code."""

from __future__ import annotations

import socket
import time
from contextlib import ExitStack

from sim.errors import UserError
from sim.network.addresses import Address
from sim.network.handshake import WELCOME, WRONG

TIMEOUT_SECONDS = 20.0


def join_host(address: Address, greeting: bytes, timeout: float = TIMEOUT_SECONDS) -> socket.socket:
    with ExitStack() as on_failure:
        try:
            connection = on_failure.enter_context(socket.create_connection(address, timeout))
            connection.sendall(greeting)
            answer = _answer(connection, time.monotonic() + timeout)
        except (socket.gaierror, UnicodeError):
            raise UserError(f"there is no computer called {address.host}") from None
        except ConnectionRefusedError:
            raise UserError(f"nobody is hosting at {address}, or their match has begun") from None
        except TimeoutError:
            raise UserError(f"no answer from {address}; check the address, and the host's firewall") from None
        except OSError as error:
            raise UserError(f"can't join {address}: {error.strerror or error}") from None
        if answer == WRONG:
            raise UserError("that isn't the code that the host shows")
        if answer != WELCOME:
            raise UserError(f"{address} isn't a Pocketmino host" if answer else f"{address} hung up")
        on_failure.pop_all()
    return connection


def _answer(connection: socket.socket, deadline: float) -> bytes:
    """Read the host's answer a byte at a time, because frames may follow it."""
    answer = b""
    while len(answer) < len(WELCOME) and not answer.endswith(b"\n"):
        connection.settimeout(max(0.001, deadline - time.monotonic()))
        if not (byte := connection.recv(1)):
            break
        answer += byte
    return answer
