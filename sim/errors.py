"""Mistakes that the user can mend, and text that is safe to show."""

from __future__ import annotations

import sys
from pathlib import Path


class UserError(Exception):
    """Shown as one line, with no traceback; the exit status is 2."""


def printable(text: object) -> str:
    """With control characters spelt out, so that no escape sequence reaches the terminal."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in str(text))


def complain(message: object) -> None:
    print(f"pocketmino: {printable(message)}", file=sys.stderr)


def read_input(name: str | Path, limit: int) -> bytes:
    """A file's bytes, or standard input's for "-". Reads no further than needed to refuse a large one."""
    try:
        if name == "-":
            data = sys.stdin.buffer.read(limit + 1)
        else:
            with open(name, "rb") as file:
                data = file.read(limit + 1)
    except OSError as error:
        raise UserError(f"can't read {name}: {error.strerror}") from None
    if len(data) > limit:
        raise UserError(f"{name} is larger than the limit of {limit:,} bytes")
    return data


def decode_text(data: bytes, name: str | Path) -> str:
    """Text as editors and shells save it: UTF-8, UTF-16 or Windows-1252; any line ends."""
    if data.startswith(b"{\\rtf"):
        raise UserError(f"{name} is rich text (RTF); save it as plain text")
    encodings: tuple[str, ...] = ("utf-8-sig", "cp1252")
    if data[:2] in (b"\xff\xfe", b"\xfe\xff"):
        encodings = ("utf-16",)
    elif 0 in data:  # UTF-16 with no mark: the zeros are the high bytes
        encodings = ("utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be",)
    for encoding in encodings:
        try:
            return data.decode(encoding).replace("\r\n", "\n").replace("\r", "\n")
        except UnicodeDecodeError:
            continue
    raise UserError(f"{name} isn't a text file")
