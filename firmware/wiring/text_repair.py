"""Undoes what editors, web pages and input methods do to plain text: curly quotes, odd spaces, wide letters, UTF-16.

It is loaded only for a settings file that isn't plain ASCII. A board has no codec but UTF-8, so this is our own.
"""

from __future__ import annotations

# Each row has an ASCII sign, the Unicode characters that stand for it, and the bytes that do in GBK and Windows-1252.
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
_FULL_WIDTH = 0xFEE0  # the distance from an ASCII sign to its full-width form


def repaired(data: bytes) -> bytes:
    """The file with ASCII wherever that was meant. Other bytes stay as they are, in no particular encoding."""
    data = without_utf16(data).rstrip(b"\0")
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


def encoding_of(data: bytes) -> str:
    """The codec that reads a settings file as the board does. Latin-1 stands for any with one byte to an ASCII sign."""
    if b"\0" not in data.rstrip(b"\0"):
        return "latin-1"
    # Most of the file is ASCII, whose high byte in UTF-16 is zero, so no byte order mark is needed.
    is_big_endian = sum([1 - 2 * (at & 1) for at in range(min(len(data), 512)) if not data[at]]) > 0
    return "utf-16-be" if is_big_endian else "utf-16-le"


def without_utf16(data: bytes) -> bytes:
    """Turn UTF-16 into UTF-8. Zeros are skipped, which reads UTF-32 too."""
    encoding = encoding_of(data)
    if encoding == "latin-1":
        return data
    high = 0 if encoding == "utf-16-be" else 1
    text = bytearray()
    for at in range(0, len(data) - 1, 2):
        code = data[at + high] << 8 | data[at + 1 - high]
        if code:
            text.extend(b"?" if 0xD800 <= code < 0xE000 else chr(code).encode())
    return bytes(text)
