"""A full store lets go of what is worth least, and notes that for the player."""

from __future__ import annotations

from core.saves import kept, scores
from core.saves.journal import ENDED_KEY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.saves.compaction import Draft

# A line of the note is one of these words, then the rules and the mode.
GAME_ENDED, PLACE_DROPPED = "game-ended", "last-place-dropped"
_LINES_NOTED = 3


def make_room(draft: Draft, wanted: int, most: int) -> None:
    """End kept games, the shortest first and never the latest, down to `wanted` bytes. Their results are recorded.

    Only if there are still more than `most` do the longest tables lose their last places, and never a best.
    """
    for game in sorted(kept.games(draft)[1:], key=_worth):
        if draft.length() <= wanted:
            return
        kept.end(draft, game)
        result = game.result()
        _note(draft, GAME_ENDED, f"{result.rules} {result.mode}" if result else "")
    while draft.length() > most and draft.keys(scores.TABLE_PREFIX):
        longest = max(draft.keys(scores.TABLE_PREFIX), key=lambda key: len(draft.records[key]))
        name = longest[len(scores.TABLE_PREFIX) :]
        rules, _, mode = name.rpartition(" ")
        entries = scores.table(draft, rules, mode)
        if len(entries) < 2:
            return
        scores.put_table(draft, rules, mode, entries[:-1])
        _note(draft, PLACE_DROPPED, name)


def _worth(game: kept.KeptGame) -> int:
    result = game.result()
    return result.pieces if result else 0


def _note(draft: Draft, what: str, name: str) -> None:
    lines = [line for line in draft.get(ENDED_KEY).decode().split("\n") if line] + [f"{what} {name}"]
    draft.put(ENDED_KEY, "\n".join(lines[-_LINES_NOTED:]).encode())
