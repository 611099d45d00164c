"""What `host` and `join` share: the matches in a terminal, once there is a connection."""

from __future__ import annotations

import socket
from argparse import Namespace
from collections.abc import Callable

from core.app import screens
from sim.network.socket_connection import SocketConnection
from sim.terminal.session import open_session


def play_matches(options: Namespace, connect: Callable[[], socket.socket], is_host: bool) -> int:
    session = open_session(options)  # first, so that no friend is kept waiting if there is no terminal
    with connect() as connection:
        session.app.open(screens.link_lobby, SocketConnection(connection, is_host))
        return session.run()
