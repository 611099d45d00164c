"""Finds our keys in a settings.toml, however it was saved. `os.getenv` differs between versions."""

from __future__ import annotations

PREFIX = "POCKETMINO_"
MAX_BYTES = 16384
_SHOWN_LETTERS = 32
_TYPESET = (
    (b"\xef\xbb\xbf", b""), (b"\xc2\xa0", b" "), (b"\r\n", b"\n"), (b"\r", b"\n"),
    (b"\xe2\x80\x9c", b'"'), (b"\xe2\x80\x9d", b'"'), (b"\xe2\x80\x98", b"'"), (b"\xe2\x80\x99", b"'"),
)  # fmt: skip


def entries(data: bytes, errors: list[str]) -> list[tuple[int, str, str]]:
    """Line number, key in capitals and value, of each key that begins like ours.

    Other lines are never decoded or repeated: one may hold a Wi-Fi password.
    """
    if len(data) > MAX_BYTES:
        errors.append(f"the file is larger than {MAX_BYTES} bytes")
        return []
    if data[:2] in (b"\xff\xfe", b"\xfe\xff"):  # UTF-16, in which our keys are ASCII between zeros
        data = data[2:].replace(b"\0", b"")
    for typeset, plain in _TYPESET:
        data = data.replace(typeset, plain)
    found = []
    open_quotes = b""
    for index, line in enumerate(data.split(b"\n")):
        line = line.strip()
        if open_quotes:
            open_quotes = b"" if open_quotes in line else open_quotes
        elif not line.startswith(b"#"):
            parts = line.split(b"=", 1)
            key = _printable(parts[0].strip().strip(b"\"'")).upper()
            if len(parts) == 2 and parts[1].strip()[:3] in (b'"""', b"'''") and line.count(parts[1].strip()[:3]) == 1:
                open_quotes = parts[1].strip()[:3]
            if _is_meant_for_us(key):
                value = _value(parts[1].strip()) if len(parts) == 2 else None
                if value is None:
                    key = key.split()[0].rstrip(":")
                    errors.append(f'line {index + 1}: write {key} = "value"')
                else:
                    found.append((index + 1, key, value))
    return found


def distance(first: str, second: str) -> int:
    """The fewest letters to add, drop or change to make one word of the other."""
    row = list(range(len(second) + 1))
    for letter in first:
        diagonal = row[0]
        row[0] += 1
        for at, other in enumerate(second):
            diagonal, row[at + 1] = row[at + 1], min(row[at] + 1, row[at + 1] + 1, diagonal + (letter != other))
    return row[-1]


def _is_meant_for_us(key: str) -> bool:
    if key.startswith(PREFIX):
        return True
    # The cheap test first: a board takes 5 ms for a distance.
    return ("POC" in key or "MINO" in key) and distance(key[: len(PREFIX)], PREFIX) <= 3


def _value(text: bytes) -> str | None:
    quote = text[:1]
    if quote not in (b'"', b"'"):
        text = text.split(b"#")[0].strip()
        return _printable(text) if text else None
    end = text.find(quote, 1)
    if end < 0 or text[end + 1 :].strip()[:1] not in (b"", b"#"):
        return None
    return _printable(text[1:end].strip())


def _printable(text: bytes) -> str:
    return "".join([chr(code) if 32 <= code < 127 else "?" for code in text[:_SHOWN_LETTERS]])
