"""Which puzzles have been solved: a bit for each, by its number."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.saves.journal import Journal

_KEY = "puzzles"
MOST_PUZZLES = 1024


def solved(journal: Journal) -> set[int]:
    bits = journal.get(_KEY)
    return {number for number in range(8 * len(bits)) if bits[number >> 3] >> (number & 7) & 1}


def mark(journal: Journal, number: int) -> None:
    if not 0 <= number < MOST_PUZZLES:
        raise ValueError(f"a puzzle's number is from 0 to {MOST_PUZZLES - 1}")
    with journal:
        bits = bytearray(journal.get(_KEY))
        bits.extend(bytes(max(0, (number >> 3) + 1 - len(bits))))
        bits[number >> 3] |= 1 << (number & 7)
        journal.put(_KEY, bytes(bits))
