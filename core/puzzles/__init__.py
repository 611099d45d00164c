"""Puzzles, from the text that docs/formats.md describes. Each pack is a file here; the owner's come from the host."""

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


class Puzzle:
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
    """Only the one that is asked for is built."""
    puzzle = None
    for line in _lines(host, pack):
        if line[:1].isdigit():
            puzzle = Puzzle(line) if place == 0 else puzzle
            place -= 1
        elif puzzle and place == -1 and line.startswith("="):
            puzzle.solution = line.split()[1:]
        elif puzzle and place == -1 and line[:1] in (".", "#"):
            puzzle.rows.insert(0, sum([1 << x for x, mark in enumerate(line) if mark == "#"]))
    if not puzzle:
        raise ValueError(f"the pack {pack} has no such puzzle")
    return puzzle


def _lines(host: Host, pack: str) -> Iterable[str]:
    if pack == OWN:
        yield from host.own_puzzles()
        return
    text, at = load("core.puzzles." + pack, "PUZZLES"), 0
    while at < len(text):  # not `split`: a board would keep each short line as a name
        end = text.index(b"\n", at)
        yield text[at:end].decode()
        at = end + 1
