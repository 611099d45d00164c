"""`pocketmino host`: wait for a friend to join, and play matches."""

from __future__ import annotations

import socket
from argparse import Namespace
from contextlib import closing

from sim.network.addresses import reachable_at
from sim.network.match import play_matches
from sim.network.server import EVERYWHERE, Server


def main(options: Namespace) -> int:
    def wait_for_friend() -> socket.socket:
        with closing(Server(options.bind or EVERYWHERE, options.port)) as server:
            likeliest, *others = reachable_at(server.address)
            print(f"Your friend types:\n\n    pocketmino join {likeliest} {server.code}\n")
            if others:
                print(f"On another network, this computer is {' or '.join(map(str, others))}.")
            print("Waiting. This is for a home network, and isn't encrypted. Ctrl-C stops.", flush=True)
            return server.wait()

    return play_matches(options, wait_for_friend, None)
