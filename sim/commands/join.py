from __future__ import annotations

import socket
from argparse import Namespace

from sim.network import addresses
from sim.network.greeting import greeting
from sim.network.guest import call
from sim.network.meeting import meet


def main(options: Namespace) -> int:
    address, hello = addresses.parse(options.address), greeting(options.code)

    def call_host() -> socket.socket:
        print(f"Calling {address}. Ctrl-C stops.", flush=True)
        return call(address, hello)

    return meet(options, call_host, is_host=False)
