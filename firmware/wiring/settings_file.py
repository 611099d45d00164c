"""Finds our keys in a settings.toml, however it was saved. `os.getenv` differs between versions."""

from __future__ import annotations

PREFIX = "POCKETMINO_"
MAX_BYTES = 16384
_SHOWN_LETTERS = 32
_COMMENTS = (b"#", b";", b"//", b"--", b"REM ", b"rem ", b"[")  # and headings, which mean nothing to us
_LONG_QUOTES = (b'"""', b"'''")


def entries(data: bytes, errors: list[str], bare_keys: tuple[str, ...] = ()) -> list[tuple[int, str, str]]:
    """The line number, key (in capitals) and value of each line whose key begins like ours or is in `bare_keys`.

    Mistakes are added to `errors`. Other lines are never decoded or quoted, because one may hold a Wi-Fi password.
    """
    if len(data) > MAX_BYTES:
        errors.append(f"the file is larger than {MAX_BYTES} bytes")
        return []
    if data.lstrip().startswith(b"{\\rtf") or data.startswith(b"PK\3\4"):
        errors.append("the file is rich text (RTF or Word); save it as plain text")
        return []
    if data and (max(data) > 127 or b"\0" in data):
        from firmware.wiring.text_repair import repaired

        data = repaired(data)
    found = []
    open_quotes, opened_on = b"", 0
    for index, line in enumerate(data.replace(b"\r\n", b"\n").replace(b"\r", b"\n").split(b"\n")):
        line = line.strip()
        if open_quotes:
            open_quotes = b"" if open_quotes in line else open_quotes
        elif line and not any([line.startswith(sign) for sign in _COMMENTS]):
            parts = line.split(b"=", 1)
            key, text = _key(parts[0]), parts[1].strip() if len(parts) == 2 else b""
            if text[:3] in _LONG_QUOTES and line.count(text[:3]) == 1:
                open_quotes, opened_on = text[:3], index + 1
            if key in bare_keys or _is_meant_for_us(key):
                value = _value(text)
                if value is not None:
                    found.append((index + 1, key, value))
                elif key not in bare_keys:
                    key = key.split()[0].split(":")[0]
                    errors.append(f'line {index + 1}: write {key} = "value"')
    if open_quotes and PREFIX.encode() in data[data.rfind(open_quotes) :].upper():
        errors.append(f"line {opened_on}: its three quotes are never closed, and hide the settings below")
    return found


def distance(first: str, second: str) -> int:
    """The edit distance: the fewest letters to add, drop or change to make one word of the other."""
    row = list(range(len(second) + 1))
    for letter in first:
        diagonal = row[0]
        row[0] += 1
        for at, other in enumerate(second):
            diagonal, row[at + 1] = row[at + 1], min(row[at] + 1, row[at + 1] + 1, diagonal + (letter != other))
    return row[-1]


def _key(text: bytes) -> str:
    """The key in capitals, without what was pasted along with it, such as `export ` or a list's bullet."""
    text = text.upper()
    at = text.find(PREFIX.encode())
    if at > 0 and not text[at - 1 : at].isalpha() and text[at - 1 : at] != b"_":  # OLD_POCKETMINO_A isn't ours
        text = text[at:]
    elif text.startswith(b"EXPORT "):
        text = text[7:]
    return _printable(text.strip(b"\"'`*-> \t"))


def _is_meant_for_us(key: str) -> bool:
    if key.startswith(PREFIX):
        return True
    # The cheap test first: a board takes 5 ms for a distance.
    return ("POC" in key or "MINO" in key) and distance(key[: len(PREFIX)], PREFIX) <= 3


def _value(text: bytes) -> str | None:
    """The value without its quotes or comment, or None if it is missing or its quotes don't match."""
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
