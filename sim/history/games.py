"""A finished game, as the history has it."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from core import catalog, gauges

if TYPE_CHECKING:
    from core.game import Game
    from core.saves.result import Entry, Result


class PastGame(NamedTuple):
    """One row of the history. A figure that a score table didn't record is None for a game imported from one."""

    number: int | None
    date: str | None  # local time, with its offset: ISO 8601
    rules: str
    mode: str
    level: int
    seed: int
    chosen_seed: bool
    ranked: bool  # it could have entered a table: an ordinary game, and if it was a race, a won one
    value: int  # of the gauge that ranks its mode
    score: int | None
    ticks: int
    lines: int
    pieces: int | None
    presses: int | None
    attack: int | None
    won: bool | None
    initials: str  # only a game that entered a table has them
    has_replay: bool = False
    rival: str | None = None  # a Versus mode, versus-strong, versus-guest or friend. Unknown for older matches

    def verdict(self) -> str:
        """Whether a game against a rival was "won" or "lost". Empty for other games."""
        return "" if not self.rival and self.mode != "match" else "won" if self.won else "lost"


def from_entry(rules: str, mode: str, entry: Entry) -> PastGame:
    """As much of a game as an entry of a score table records."""
    score = entry.value if catalog.ranking(mode) == gauges.SCORE else None
    return PastGame(
        number=None, date=None, rules=rules, mode=mode, level=entry.level, seed=entry.seed, chosen_seed=False,
        ranked=True, value=entry.value, score=score, ticks=entry.ticks, lines=entry.lines, pieces=None, presses=None,
        attack=None, won=catalog.is_race(mode) or None, initials=entry.initials,
        rival=mode if mode.startswith("versus") else None,
    )  # fmt: skip


def past_game(game: Game, result: Result, date: str, initials: str, rival: str | None = None) -> PastGame:
    """`rival` is who played the other side, if it was a match."""
    return from_entry(result.rules, result.mode, result.entry)._replace(
        date=date, chosen_seed=result.chosen_seed, ranked=result.counts, score=game.score, ticks=game.ticks,
        lines=game.lines, pieces=game.pieces, presses=game.presses, attack=game.attack, won=game.won, initials=initials,
        rival=rival if result.mode == "match" else result.mode if game.mode.rival else None,
    )  # fmt: skip
