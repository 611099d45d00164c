"""Undoes what editors, web pages and input methods do to plain text. Most files don't need it."""

from __future__ import annotations

# What each stands for, and its forms: characters, and then bytes of GBK and of Windows-1252.
_FORMS = (
    (b"", "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\u202a\u202c\u00ad", b""),
    (b" ", "\u00a0\u2002\u2003\u2009\u202f\u3000", b"\xa1\xa1 \xa0"),
    (b'"', "\u201c\u201d\u201e\u2033\u00ab\u00bb\u300c\u300d", b"\xa1\xb0 \xa1\xb1 \xa3\xa2 \x93 \x94 \x84"),
    (b"'", "\u2018\u2019\u201a\u2032", b"\xa1\xae \xa1\xaf \x91 \x92"),
    (b"-", "\u2010\u2011\u2013\u2014\u2212", b"\x96"),
    (b"=", "", b"\xa3\xbd"),
    (b"#", "", b"\xa3\xa3"),
    (b"\n", "\u2028\u2029", b""),
)
_FULL_WIDTH = 0xFEE0  # from an ASCII sign to its wide twin


def plain(data: bytes) -> bytes:
    """ASCII wherever that was meant. Other bytes stay, in no particular encoding."""
    if b"\0" in data.rstrip(b"\0"):
        data = _from_wide(data)
    data = data.rstrip(b"\0")
    for meant, characters, _ in _FORMS:
        for character in characters:
            data = data.replace(character.encode(), meant)
    if b"\xef" in data:
        for code in range(33, 127):
            data = data.replace(chr(code + _FULL_WIDTH).encode(), bytes((code,)))
    for meant, _, forms in _FORMS:
        for form in forms.split(b" ") if forms else ():
            data = data.replace(form, meant)
    return data


def is_big_endian(data: bytes) -> bool:
    """Of UTF-16, with or without its mark: most of any settings file is ASCII, whose high byte is zero."""
    return sum(1 - 2 * (at & 1) for at in range(min(len(data), 512)) if not data[at]) > 0


def _from_wide(data: bytes) -> bytes:
    """UTF-16, or UTF-32 of the same characters, as UTF-8."""
    high = 0 if is_big_endian(data) else 1
    text = bytearray()
    for at in range(0, len(data) - 1, 2):
        code = data[at + high] << 8 | data[at + 1 - high]
        if code:
            text.extend(b"?" if 0xD800 <= code < 0xE000 else chr(code).encode())
    return bytes(text)
