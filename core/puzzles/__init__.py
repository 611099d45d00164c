"""Reads puzzles in the format of docs/formats.md. Each built-in pack is a file here; the host gives the user's."""

from __future__ import annotations

from core.loader import load
from core.words import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from core.app.host import Host

OWN = "own"
PACKS = ("clears", "tucks", "spins", "kicks", "combos", "perfects", OWN)
GOALS = ("lines", "at-once", "t-spin", "combo", "perfect")  # in the order of the setting `goal`
_FILLED = ord("#")


class Puzzle:
    """One puzzle: its goal, pieces, well and solution."""

    def __init__(self, heading: str) -> None:
        number, goal, count, self.queue = heading.split()[:4]
        self.number, self.goal, self.count = int(number), GOALS.index(goal), int(count)
        self.allows_hold = heading.split()[4:] == ["hold"]
        self.rows: list[int] = []  # from the floor up
        self.solution: list[str] = []

    def goal_text(self) -> str:
        return say("goal-" + GOALS[self.goal], self.count)


def numbers(host: Host, pack: str) -> list[int]:
    return [int(line.split()[0]) for line in _lines(host, pack) if line[:1].isdigit()]


def find(host: Host, pack: str, place: int) -> Puzzle:
    """Parse the puzzle at that index of a pack. The others are skipped, to save memory."""
    puzzle = None
    for line in _lines(host, pack):
        if line[:1].isdigit():
            puzzle = Puzzle(line.decode()) if place == 0 else puzzle
            place -= 1
        elif puzzle and place == -1 and line.startswith(b"="):
            puzzle.solution = line.decode().split()[1:]
        elif puzzle and place == -1 and line[:1] in (b".", b"#"):
            puzzle.rows.insert(0, sum([1 << x for x, mark in enumerate(line) if mark == _FILLED]))
    if not puzzle:
        raise ValueError(f"the pack {pack} has no such puzzle")
    return puzzle


def _lines(host: Host, pack: str) -> Iterable[bytes]:
    """A pack's lines. They are bytes, because a board searches its interned strings for each new str."""
    if pack == OWN:
        return (line.encode() for line in host.own_puzzles())
    lines: list[bytes] = load("core.puzzles." + pack, "PUZZLES").split(b"\n")
    return lines
