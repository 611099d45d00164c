"""`pocketmino join`: connect to a friend who is hosting, and play matches."""

from __future__ import annotations

import socket
from argparse import Namespace

from sim.network import addresses
from sim.network.client import join_host
from sim.network.handshake import greeting
from sim.network.match import play_matches


def main(options: Namespace) -> int:
    address, hello = addresses.parse(options.address), greeting(options.code)

    def call_host() -> socket.socket:
        print(f"Calling {address}. Ctrl-C stops.", flush=True)
        return join_host(address, hello)

    return play_matches(options, call_host, address)
