"""Sets of queues, written as solution-finder writes them: `*p4`, `T,*p3`, `[IOT]p2`, `[^T]!`."""

from __future__ import annotations

import re
import unicodedata
from itertools import permutations, product
from math import perm, prod

MOST_QUEUES = 500_000
MOST_PIECES = 51  # enough to fill the whole well, with one left in hold
_ALL = "TILJSZO"  # in solution-finder's order
_PART = re.compile(r",?(?:([TILJSZO])|(?:\*|\[(\^?)([TILJSZO]+)])(?:P(\d{1,3})|(!))?)")


def queues_of(pattern: str) -> list[str]:
    """Every queue of a pattern, or of several with `;` between. Raises ValueError for a bad one, or too many."""
    if len(pattern) > 1000:
        raise ValueError("a pattern has at most 1,000 characters")
    text = "".join(unicodedata.normalize("NFKC", pattern).upper().split()).strip("'\"")
    choices = [_parts(each) for each in text.split(";") if each]
    count = sum(prod(perm(len(kinds), length) for kinds, length in parts) for parts in choices)
    if not choices or count > MOST_QUEUES:
        raise ValueError(f"the pattern has {count:,} queues; it may have 1 to {MOST_QUEUES:,}")
    queues = (product(*(map("".join, permutations(*part)) for part in parts)) for parts in choices)
    return list(dict.fromkeys("".join(queue) for each in queues for queue in each))


def _parts(text: str) -> list[tuple[str, int]]:
    """Each is the kinds to draw from, and how many are drawn."""
    parts, at = [], 0
    while at < len(text.rstrip(",")):
        part = _PART.match(text, at)
        if not part:
            raise ValueError(f"the pattern has {text[at : at + 12]!r} where it needs a part such as T, *p4 or [IOT]p2")
        single, but, listed, count, is_whole = part.groups()
        kinds = single or "".join(kind for kind in _ALL if (kind in (listed or _ALL)) != bool(but))
        length = len(kinds) if is_whole else int(count or 1)
        if not 0 < length <= len(kinds) or len(set(listed or "")) < len(listed or ""):
            raise ValueError(f"the pattern's {part[0].strip(',')} repeats a piece, or draws more than there are")
        parts.append((kinds, length))
        at = part.end()
    if not 0 < sum(length for _, length in parts) <= MOST_PIECES:
        raise ValueError(f"a pattern's queues have 1 to {MOST_PIECES} pieces")
    return parts
