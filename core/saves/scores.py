"""The five best results of each game, and the lifetime totals. Change them inside `with journal`."""

from __future__ import annotations

from core import catalog
from core.dice import SEED_MASK
from core.packing import Reader, pack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    from core.game import Game

    class Values(Protocol):
        """Values by key: a `Journal`, or a `CompactedLog` that is being made to fit."""

        def get(self, key: str) -> bytes: ...

        def put(self, key: str, value: bytes) -> None: ...

        def keys(self, prefix: str) -> list[str]: ...


TABLE_SIZE = 5
TOTALS_KEY = "totals"
TABLE_PREFIX = "best "
_SPLITS_PREFIX = "splits "
# The numbers of an entry, and of the totals, are stored in these orders.
ENTRY = ("value", "ticks", "lines", "level", "seed")
TOTALS = ("games", "pieces", "lines", "fours", "spins", "ticks")


class Entry:
    """A line of a table. `value` is what ranks it: points, ticks, faults or a combo."""

    def __init__(self, initials: str, numbers: list[int]) -> None:
        self.initials = initials
        self.numbers = numbers
        self.value, self.ticks, self.lines, self.level, self.seed = numbers


class Result:
    """What a game adds to the tables and the totals. `numbers` are whether it counts, then ENTRY, then TOTALS."""

    def __init__(self, rules: str, mode: str, numbers: list[int], chosen_seed: bool = False) -> None:
        self.rules, self.mode, self.numbers, self.chosen_seed = rules, mode, numbers, chosen_seed
        counts, value, ticks, lines, level, seed, games, self.pieces, all_lines, fours, spins, all_ticks = numbers
        self.counts = bool(counts)
        self.entry = Entry("", [value, ticks, lines, level, seed])
        self.totals = [games, self.pieces, all_lines, fours, spins, all_ticks]
        self.splits: list[int] = []


def result_of(game: Game, chosen_seed: bool = False) -> Result:
    setup = game.setup
    value = game.mode.read(catalog.ranking(setup.mode))
    figures = [setup.level, setup.seed & SEED_MASK, value, game.ticks, game.lines, game.pieces, game.fours, game.spins]
    result = result_from(setup.rules, setup.mode, figures, game.won, chosen_seed)
    result.splits = list(game.mode.splits)
    return result


def result_from(rules: str, mode: str, figures: list[int], won: bool, chosen_seed: bool) -> Result:
    """A game on a chosen seed earns no place in a table, because its pieces could be known beforehand."""
    level, seed, value, ticks, lines, pieces, fours, spins = figures
    counts = (won if catalog.is_race(mode) else value > 0) and catalog.is_ranked(mode) and not chosen_seed
    numbers = [int(counts), value, ticks, lines, level, seed, 1, pieces, lines, fours, spins, ticks]
    return Result(rules, mode, numbers, chosen_seed)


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
