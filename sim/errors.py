"""Errors that the user can fix, and the reading and printing of a user's text."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import BytesIO, TextIOWrapper
from pathlib import Path

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "gb18030", "cp932")
translators: list[Callable[[str], str]] = []  # the last puts each complaint in the player's language


class UserError(Exception):
    """An error that is shown as one line, with no traceback. The exit status is 2."""


def printable(text: object) -> str:
    """The text with its control characters spelt out, so that no escape sequence reaches the terminal."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in str(text))


def complain(message: object) -> None:
    text = printable(message)
    print(f"pocketmino: {translators[-1](text) if translators else text}", file=sys.stderr)


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turn a failure to write that file into a `UserError`."""
    try:
        yield
    except OSError as error:
        raise UserError(f"can't write {path}: {error.strerror}") from None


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
    """Decode a user's file, as editors and shells save it: Unicode, or Windows's Western, Chinese or Japanese."""
    import chardet  # only now, because it is slow to import

    if data.startswith(b"{\\rtf"):
        raise UserError(f"{name} is rich text (RTF); save it as plain text")
    # chardet names no encoding for text with many control characters, such as the log of a handheld's console.
    encoding = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)["encoding"] or "utf-8"
    try:
        return TextIOWrapper(BytesIO(data), encoding).read()
    except UnicodeError:
        raise UserError(f"{name} isn't text in an encoding that we can read; save it as UTF-8") from None
