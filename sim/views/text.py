"""Text measured in a terminal's columns, of which a Chinese character takes two."""

from __future__ import annotations

from functools import lru_cache
from unicodedata import east_asian_width


@lru_cache(4096)
def letter_width(letter: str) -> int:
    """0 for a control character too."""
    if " " <= letter <= "~" or ("←" <= letter <= "◂" and east_asian_width(letter) != "W"):
        return 1  # what the views draw with, so that an English title needn't wait for the import
    from wcwidth import wcwidth

    return max(0, wcwidth(letter))


def text_width(text: str) -> int:
    return len(text) if text.isascii() else sum(map(letter_width, text))


def clipped(text: str, width: int) -> str:
    text = text[: 2 * max(0, width)]
    while text_width(text) > max(0, width):
        text = text[:-1]
    return text


@lru_cache(256)
def wrapped(text: str, width: int) -> tuple[str, ...]:
    """Lines that break at spaces, or between wide characters, but never before a wide stop or comma."""
    lines, line = [], ""
    for piece in _unbreakable(text):
        if line and text_width(line + piece.rstrip()) > width:
            lines.append(line.rstrip())
            line = ""
        line += piece
        while text_width(line.rstrip()) > width > 1:
            lines.append(clipped(line, width))
            line = line[len(lines[-1]) :]
    return (*lines, line.rstrip()) if line else tuple(lines)


def _unbreakable(text: str) -> list[str]:
    pieces: list[str] = []
    for letter in text:
        last = pieces[-1][-1] if pieces else ""
        may_break = last == " " or letter_width(letter) == 2 or (last and letter_width(last) == 2)
        if not pieces or (may_break and (letter.isalnum() or last == " ")):
            pieces.append("")
        pieces[-1] += letter
    return pieces
