"""The five best results of each game, and the lifetime totals. Change them inside `with journal`."""

from __future__ import annotations

from core import catalog
from core.packing import Reader, pack
from core.saves.result import Entry

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.saves import Values
    from core.saves.result import Result

TABLE_SIZE = 5
TOTALS_KEY = "totals"
TABLE_PREFIX = "best "
_SPLITS_PREFIX = "splits "
# The numbers of an entry, and of the totals, are stored in these orders.
ENTRY = ("value", "ticks", "lines", "level", "seed")
TOTALS = ("games", "pieces", "lines", "fours", "spins", "ticks")


def has_table(journal: Values, rules: str, mode: str) -> bool:
    return bool(journal.get(f"{TABLE_PREFIX}{rules} {mode}"))


def table(journal: Values, rules: str, mode: str) -> list[Entry]:
    reader = Reader(journal.get(f"{TABLE_PREFIX}{rules} {mode}"))
    entries = []
    try:
        while reader.has_more():
            entries.append(Entry(reader.text(), reader.numbers(len(ENTRY))))
    except ValueError:
        pass  # the rest isn't an entry, so we keep those before it
    return entries


def put_table(journal: Values, rules: str, mode: str, entries: list[Entry]) -> None:
    packed = [pack((entry.initials,)) + pack(entry.numbers) for entry in entries[:TABLE_SIZE]]
    journal.put(f"{TABLE_PREFIX}{rules} {mode}", b"".join(packed))


def totals(journal: Values) -> list[int]:
    """The lifetime totals, in the order of TOTALS."""
    return (_numbers(journal.get(TOTALS_KEY)) + [0] * len(TOTALS))[: len(TOTALS)]


def best_splits(journal: Values, rules: str, mode: str) -> list[int]:
    """The ticks at which the best game passed each ten lines, if they are known."""
    return _numbers(journal.get(f"{_SPLITS_PREFIX}{rules} {mode}"))


def last_initials(journal: Values) -> str:
    return journal.get("initials").decode() or "AAA"


def record(journal: Values, result: Result) -> int:
    """Enter a result under the last initials used. Returns its rank from 1, or 0."""
    journal.put(TOTALS_KEY, pack([old + new for old, new in zip(totals(journal), result.totals)]))
    entry = result.entry
    entry.initials = last_initials(journal)
    if not result.counts:
        return 0
    entries = table(journal, result.rules, result.mode)
    is_race = catalog.is_race(result.mode)
    place = len([other for other in entries if _order(is_race, other) <= _order(is_race, entry)])
    if place >= TABLE_SIZE:
        return 0
    entries.insert(place, entry)
    put_table(journal, result.rules, result.mode, entries)
    if not place:
        journal.put(f"{_SPLITS_PREFIX}{result.rules} {result.mode}", pack(result.splits))
    return place + 1


def sign(journal: Values, result: Result, initials: str) -> None:
    """Change the initials of a recorded result, wherever in its table it is by now."""
    entries = table(journal, result.rules, result.mode)
    for entry in reversed(entries):
        if entry.numbers == result.entry.numbers:
            entry.initials = initials
            break
    put_table(journal, result.rules, result.mode, entries)
    if initials != last_initials(journal):
        journal.put("initials", initials.encode())


def erase(journal: Values) -> None:
    for key in journal.keys(TABLE_PREFIX) + journal.keys(_SPLITS_PREFIX) + [TOTALS_KEY]:
        journal.put(key, b"")


def _order(is_race: bool, entry: Entry) -> tuple[int, int]:
    return (entry.value, entry.ticks) if is_race else (-entry.value, 0)


def _numbers(packed: bytes) -> list[int]:
    """All the numbers that are packed here. Each ends in a byte below 128."""
    return Reader(packed).numbers(len([byte for byte in packed if byte < 128]))
