"""Drills. Each try deals a queue, and then judges every piece that is placed."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple
from zlib import crc32

from core.game import NOTHING_HELD, Game
from core.shapes import KINDS
from sim.coach.diagrams import plan_from
from sim.coach.openers import ENDS_IN_A_PERFECT_CLEAR, OPENERS, pages_of
from sim.coach.plan import Part, Plan, bags, deals
from sim.files.fumen.codec import encode
from sim.files.fumen.pages import Page
from sim.files.report import held_kind
from sim.library.solver import Move, perfect_clear
from sim.library.solver.tilings import OutOfSteps

PERFECT_CLEARS = "pc"
NAMES = (*OPENERS, PERFECT_CLEARS)
_LINES, _PIECES = 4, 10  # of a perfect clear
_STEPS = 400_000  # for judging one piece. If the solver can't tell by then, the piece stands


class Try:
    """One deal. It has a plan to build, or a perfect clear to make, or the one and then the other."""

    def __init__(self, queue: str, plan: Plan | None, ends_in_clear: bool) -> None:
        self.queue, self._plan, self._ends_in_clear = queue, plan, ends_in_clear
        self._filled = plan.region.filled if plan else 0
        self.rows = plan.region.rows_in_well(self._filled) if plan else []
        while self.rows and not self.rows[-1]:
            self.rows.pop()
        self.is_done = False

    @property
    def is_building(self) -> bool:
        return bool(self._plan and self._plan.stage(self._filled))

    def outline(self) -> list[Part]:
        """The pieces of the stage that is being built, as they lie in the well."""
        plan, filled = self._plan, self._filled
        return [Part(tile.kind, plan.cells_in_well(tile, filled)) for tile in plan.stage(filled)] if plan else []

    def pieces_left(self, game: Game) -> str:
        """The held one first."""
        if game.held == NOTHING_HELD:
            return self.queue[game.pieces :]
        playing = game.piece.shape.kind * game.piece.in_play
        return f"{held_kind(game)}{playing}{self.queue[game.pieces + 1 + len(playing) :]}"

    def hint(self, game: Game) -> Part | None:
        """A place for the piece in play, or for the one that hold brings."""
        if self._plan and self.is_building:
            order = self._plan.order(self._filled, self.pieces_left(game), game.may_hold)
            return Part(order[0].kind, self._plan.cells_in_well(order[0], self._filled)) if order else None
        try:
            moves = self._clear(game)
        except OutOfSteps:
            return None
        return Part(moves[0].kind, moves[0].cells) if moves else None

    def judge(self, game: Game) -> str:
        """Call this after each lock. Returns the id of the words for what is wrong with it, or nothing."""
        if self._plan and self.is_building:
            return self._judge_part(self._plan, game)
        self.is_done = game.lock.perfect
        try:
            return "" if self.is_done or self._clear(game) else "no-clear-left"
        except OutOfSteps:
            return ""

    def _judge_part(self, plan: Plan, game: Game) -> str:
        lock, filled = game.lock, self._filled
        cells = tuple(lock.shape.cells(lock.x, lock.y))
        tile = next((tile for tile in plan.stage(filled) if plan.cells_in_well(tile, filled) == cells), None)
        if not tile:
            return "wrong-place"
        if plan.order(filled | tile.cells, self.pieces_left(game)) is None:
            return "wrong-order"
        self._filled |= tile.cells
        self.is_done = not self.is_building and not self._ends_in_clear
        return ""

    def _clear(self, game: Game) -> list[Move] | None:
        rows = game.well.rows[: game.well.top]
        return perfect_clear(rows, self.pieces_left(game), _STEPS, _LINES - game.lines, game.may_hold)


class Drill(NamedTuple):
    """Something to practise, with its endless tries."""

    word: str  # the id of its name
    key: str  # of its record
    tries: Iterator[Try]


def named(name: str, random: Random) -> Drill:
    if name == PERFECT_CLEARS:
        return Drill("drill-" + name, name, _perfect_clears(random))
    return Drill("drill-" + name, name, _builds(plan_from(pages_of(name)), random, name in ENDS_IN_A_PERFECT_CLEAR))


def from_fumen(pages: Sequence[Page], random: Random) -> Drill:
    """Raises BadFumen."""
    plan = plan_from(pages)
    return Drill("drill-fumen", f"{crc32(encode(pages).encode()):08x}", _builds(plan, random, False))


def _builds(plan: Plan, random: Random, ends_in_clear: bool) -> Iterator[Try]:
    for chosen, queue in deals([plan] if plan.region.filled else [plan, plan.mirrored()], random):
        if not ends_in_clear:
            yield Try(queue, chosen, False)
        elif _has_clear(chosen.built_rows(), queue[chosen.size : _PIECES + 1]):
            yield Try(queue[: _PIECES + 1], chosen, True)


def _perfect_clears(random: Random) -> Iterator[Try]:
    """As in a run of perfect clears, each begins further into a bag than the last."""
    used = 0
    while True:
        queue = bags(random, used + _PIECES + 1)[used:][: _PIECES + 1]
        if _has_clear([], queue):
            yield Try(queue, None, True)
            used = (used + _PIECES) % len(KINDS)


def _has_clear(rows: Sequence[int], pieces: str) -> bool:
    try:
        return bool(perfect_clear(rows, pieces, _STEPS, _LINES))
    except OutOfSteps:
        return False
