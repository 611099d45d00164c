"""The handshake before the first frame: the guest's code, and the host's answer."""

from __future__ import annotations

import secrets

from sim.errors import UserError

USUAL_PORT = 7415
HELLO = b"POCKETMINO "
WELCOME, WRONG = b"WELCOME\n", b"WRONG\n"
_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # none that is mistaken for another
_LENGTH = 6
GREETING_BYTES = len(HELLO) + _LENGTH + 1


def new_code() -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(_LENGTH))


def greeting(code: str) -> bytes:
    """The guest's first message, for a code as it was typed."""
    letters = code.strip().upper().replace("-", "").replace(" ", "")
    if len(letters) != _LENGTH or not set(letters) <= set(_LETTERS):
        raise UserError(
            f"{code[:40]!r} isn't a code: the host shows {_LENGTH} letters and digits, with no 0, 1, I, L or O"
        )
    return HELLO + letters.encode() + b"\n"
