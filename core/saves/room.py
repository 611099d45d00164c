"""A full store lets go of what is worth least, and notes that for the player."""

from __future__ import annotations

from core.saves import kept, scores
from core.saves.journal import ENDED_KEY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

# A line of the note is one of these words, then the rules and the mode.
GAME_ENDED, PLACE_DROPPED = "game-ended", "last-place-dropped"
_LINES_NOTED = 3


class _Draft:
    """The values that a compaction is about to write."""

    def __init__(self, values: dict[str, bytes]) -> None:
        self._values = values

    def get(self, key: str) -> bytes:
        return self._values.get(key, b"")

    def put(self, key: str, value: bytes) -> None:
        self._values[key] = value

    def keys(self, prefix: str) -> list[str]:
        return sorted([key for key in self._values if key.startswith(prefix) and self._values[key]])

    def note(self, what: str, name: str) -> None:
        lines = [line for line in self.get(ENDED_KEY).decode().split("\n") if line] + [f"{what} {name}"]
        self.put(ENDED_KEY, "\n".join(lines[-_LINES_NOTED:]).encode())


def make_room(values: dict[str, bytes], wanted: int, most: int, length_of: Callable[[dict[str, bytes]], int]) -> None:
    """End kept games, the shortest first and never the latest, down to `wanted` bytes. Their results are recorded.

    Only if there are still more than `most` do the longest tables lose their last places, and never a best.
    """
    draft = _Draft(values)
    for game in sorted(kept.games(draft)[1:], key=_worth):
        if length_of(values) <= wanted:
            return
        kept.end(draft, game)
        draft.note(GAME_ENDED, f"{game.result.rules} {game.result.mode}" if game.result else "")
    while length_of(values) > most and draft.keys(scores.TABLE_PREFIX):
        name = max(draft.keys(scores.TABLE_PREFIX), key=lambda key: len(values[key]))[len(scores.TABLE_PREFIX) :]
        rules, _, mode = name.rpartition(" ")
        entries = scores.table(draft, rules, mode)
        if len(entries) < 2:
            return
        scores.put_table(draft, rules, mode, entries[:-1])
        draft.note(PLACE_DROPPED, name)


def _worth(game: kept.KeptGame) -> int:
    return game.result.pieces if game.result else 0
