"""Text measured in a terminal's columns, of which a Chinese character takes two.

wcwidth does the work. It is slow to import, so English text does without it and the title appears sooner.
"""

from __future__ import annotations

import textwrap
from functools import lru_cache
from unicodedata import east_asian_width


@lru_cache(4096)
def letter_width(letter: str) -> int:
    """The columns that a character takes. A control character takes none."""
    if " " <= letter <= "~" or ("←" <= letter <= "◂" and east_asian_width(letter) != "W"):
        return 1  # ASCII, and the lines and blocks that the views draw with
    from wcwidth import wcwidth

    return max(0, wcwidth(letter))


def text_width(text: str) -> int:
    return len(text) if text.isascii() else sum(map(letter_width, text))


def clipped(text: str, width: int) -> str:
    """The start of the text that fits in so many columns."""
    if text_width(text) <= width:
        return text
    from wcwidth import clip

    return clip(text, 0, max(0, width), fillchar="")


@lru_cache(256)
def wrapped(text: str, width: int) -> tuple[str, ...]:
    """The text in lines that fit in so many columns."""
    if text.isascii():
        return tuple(textwrap.wrap(text, max(1, width), break_long_words=width > 1, break_on_hyphens=False))
    from wcwidth import wrap

    return tuple(wrap(text, max(1, width), break_long_words=width > 1, break_on_hyphens=False))
