"""What `host` and `join` share: the matches in a terminal, once there is a connection."""

from __future__ import annotations

import socket
from argparse import Namespace
from collections.abc import Callable

from core.app import screens
from sim.network.addresses import Address
from sim.network.socket_connection import SocketConnection
from sim.terminal.friend_menus import remember_address
from sim.terminal.session import open_session


def play_matches(options: Namespace, connect: Callable[[], socket.socket], address: Address | None) -> int:
    """`address` is the host's, unless that is us."""
    session = open_session(options)  # first, so that no friend is kept waiting if there is no terminal
    session.host.quits_after_link = True
    with connect() as connection:
        if address:
            remember_address(session.app, address)
        session.app.open(screens.link_lobby, SocketConnection(connection, not address))
        return session.run()
