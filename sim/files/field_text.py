"""Parses a field as people type it. A character is a cell or a gap, or is refused because it could be either."""

from __future__ import annotations

import string
import unicodedata
from collections.abc import Sequence

_GAPS = frozenset("._-0\u00b7\u2022\u2219\u22c5\u3002\u30fb\u25a1\u2010\u2013\u2014")  # and dots, a box, dashes
_BLOCKS = frozenset("#Xx1@*%&$=\u00d7\u2588\u2593\u25a0\u25cf" + "".join(map(chr, range(0x1F7E5, 0x1F7EC))))
_CELLS = _BLOCKS | frozenset(string.ascii_letters + "23456789")
_OPEN_LETTERS = frozenset("OoEe")  # a piece's letter, or what someone writes for a gap
_ADVICE = "write . for an empty cell and # for a filled one"


def rows_from(field: Sequence[object], width: int) -> list[int]:
    """Convert lines of text, top first, to a well's rows, bottom first. Raises ValueError."""
    rows = []
    for number, typed in enumerate(field, 1):
        if not isinstance(typed, str):
            raise ValueError(f'row {number} isn\'t a string; a field is a list of them, such as ["####..####"]')
        # Full-width signs, and the ellipsis that an editor makes of three dots, become what was typed.
        row = unicodedata.normalize("NFKC", typed[: 4 * width])
        if len(row) != width:
            raise ValueError(
                f"ragged: row {number} has {max(len(row), len(typed))} cells, and the well is {width} wide"
            )
        if doubt := _doubt(set(row)):
            raise ValueError(f"row {number} has {doubt}; {_ADVICE}")
        rows.append(sum(1 << x for x, sign in enumerate(row) if sign not in _GAPS))
    return rows[::-1]


def _doubt(signs: set[str]) -> str | None:
    """Describe a character of this row that is ambiguous, if it has one."""
    if any(sign.isspace() for sign in signs):
        return "a space"
    gaps = signs & _GAPS
    doubtful = signs - gaps - _CELLS
    if len(gaps) > 1 and "." in gaps:  # beside dots, another kind of gap probably means something else
        doubtful |= gaps - {"."}
    if not gaps and signs & _BLOCKS:
        doubtful |= signs & _OPEN_LETTERS
    return f"{min(doubtful)!r}, which could be a cell or a gap" if doubtful else None
