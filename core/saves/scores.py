"""The five best results of each game, and the lifetime totals. Change them inside `with journal`."""

from __future__ import annotations

from core import catalog
from core.dice import SEED_MASK
from core.packing import Reader, pack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.game import Game
    from core.saves.journal import Journal

TABLE_SIZE = 5
TOTALS = ("games", "pieces", "lines", "fours", "spins", "ticks")


class Entry:
    """A line of a table. `value` is what ranks it: points, ticks or faults."""

    def __init__(self, initials: str, numbers: list[int]) -> None:
        self.initials = initials
        self.numbers = numbers
        self.value, self.ticks, self.lines, self.level, self.seed = numbers


class Result:
    """What a game adds to the tables and the totals."""

    def __init__(self, rules: str, mode: str, numbers: list[int]) -> None:
        self.rules, self.mode, self.numbers = rules, mode, numbers
        self.counts = bool(numbers[0])
        self.entry = Entry("", numbers[1:6])
        self.totals = numbers[6:]


def result_of(game: Game) -> Result:
    setup = game.setup
    ranking = catalog.ranking(setup.mode)
    counts = game.score > 0 if ranking == "SCORE" else game.won
    numbers = [int(counts), game.mode.read(ranking), game.ticks, game.lines, setup.level, setup.seed & SEED_MASK]
    return Result(setup.rules, setup.mode, numbers + [1] + [getattr(game, name) for name in TOTALS[1:]])


def table(journal: Journal, rules: str, mode: str) -> list[Entry]:
    reader = Reader(journal.get(_key(rules, mode)))
    entries = []
    while reader.has_more():
        entries.append(Entry(reader.text(), reader.numbers(5)))
    return entries


def totals(journal: Journal) -> list[int]:
    packed = journal.get("totals")
    return Reader(packed).numbers(len(TOTALS)) if packed else [0] * len(TOTALS)


def last_initials(journal: Journal) -> str:
    return journal.get("initials").decode() or "AAA"


def record(journal: Journal, result: Result) -> int:
    """Enter a result under the last initials used. Returns its rank from 1, or 0."""
    journal.put("totals", pack([old + new for old, new in zip(totals(journal), result.totals)]))
    entries = table(journal, result.rules, result.mode)
    entry = result.entry
    place = len([other for other in entries if _order(result.mode, other) <= _order(result.mode, entry)])
    if not result.counts or place >= TABLE_SIZE:
        return 0
    entry.initials = last_initials(journal)
    entries.insert(place, entry)
    _put_table(journal, result, entries)
    return place + 1


def sign(journal: Journal, result: Result, initials: str) -> None:
    """Change the initials of a recorded result, wherever in its table it is by now."""
    entries = table(journal, result.rules, result.mode)
    for entry in reversed(entries):
        if entry.numbers == result.entry.numbers:
            entry.initials = initials
            break
    _put_table(journal, result, entries)
    if initials != last_initials(journal):
        journal.put("initials", initials.encode())


def erase(journal: Journal) -> None:
    for rules, mode in catalog.games():
        journal.put(_key(rules, mode), b"")
    journal.put("totals", b"")


def _order(mode: str, entry: Entry) -> tuple[int, int]:
    return (-entry.value, 0) if catalog.ranking(mode) == "SCORE" else (entry.value, entry.ticks)


def _put_table(journal: Journal, result: Result, entries: list[Entry]) -> None:
    packed = [pack((entry.initials,)) + pack(entry.numbers) for entry in entries[:TABLE_SIZE]]
    journal.put(_key(result.rules, result.mode), b"".join(packed))


def _key(rules: str, mode: str) -> str:
    return f"best {rules} {mode}"
