from __future__ import annotations

import socket
from argparse import Namespace
from contextlib import closing

from sim.network.addresses import reachable_at
from sim.network.door import Door
from sim.network.meeting import meet

_EVERYWHERE = "0.0.0.0"


def main(options: Namespace) -> int:
    def wait_for_friend() -> socket.socket:
        with closing(Door(options.bind or _EVERYWHERE, options.port)) as door:
            likeliest, *others = reachable_at(door.address)
            print(f"Your friend types:\n\n    pocketmino join {likeliest} {door.code}\n")
            if others:
                print(f"On another network, this computer is {' or '.join(map(str, others))}.")
            print("Waiting. This is for a home network, and isn't encrypted. Ctrl-C stops.", flush=True)
            return door.wait()

    return meet(options, wait_for_friend, is_host=True)
