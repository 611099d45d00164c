"""Addresses as people read and type them."""

from __future__ import annotations

import re
from ipaddress import IPv4Address
from typing import NamedTuple

from sim.errors import UserError
from sim.network.handshake import USUAL_PORT

_TYPED = re.compile(r"(?:\[(?P<bracketed>[\w:.%-]+)\]|(?P<name>[\w.-]+))(?::(?P<port>\d{1,5}))?", re.ASCII)
_BARE_IPV6 = re.compile(r"[0-9a-fA-F]*:[0-9a-fA-F]*:[\w:.%-]*", re.ASCII)
_LONGEST = 260


class Address(NamedTuple):
    """A host and a port. As text it leaves out the usual port."""

    host: str
    port: int

    def __str__(self) -> str:
        if self.port == USUAL_PORT:
            return self.host
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def parse(text: str) -> Address:
    text = text.strip()
    if len(text) <= _LONGEST:
        if _BARE_IPV6.fullmatch(text):
            return Address(text, USUAL_PORT)
        found = _TYPED.fullmatch(text)
        if found and 0 < (port := int(found["port"] or USUAL_PORT)) < 1 << 16:
            return Address(found["bracketed"] or found["name"], port)
    raise UserError(f"{text[:60]!r} isn't an address, such as 192.168.1.20 or 192.168.1.20:{USUAL_PORT}")


def reachable_at(listening: Address) -> list[Address]:
    """The addresses at which a friend may reach this computer, the likeliest first. Nothing is sent to find them."""
    if listening.host not in ("0.0.0.0", "::"):
        return [listening]
    import ifaddr

    own = {IPv4Address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)}
    outward = sorted((ip for ip in own if not ip.is_loopback), key=_rank)
    return [Address(str(ip), listening.port) for ip in outward] or [Address("127.0.0.1", listening.port)]


def _rank(ip: IPv4Address) -> tuple[bool, bool, bool, bool, int]:
    """A sort key that puts home networks (192.168, then 10) before those of containers (172)."""
    return ip.is_link_local, not ip.is_private, ip.packed[0] == 172, ip.packed[0] != 192, int(ip)
