"""Makes room in a full store by dropping what is worth least, and leaves a note of that for the player."""

from __future__ import annotations

from core.saves import saved_game, scores
from core.saves.journal import ENDED_KEY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.saves.compaction import CompactedLog

# A line of the note is one of these words, then the rules and the mode.
GAME_ENDED, PLACE_DROPPED = "game-ended", "last-place-dropped"
_LINES_NOTED = 3


def evict(log: CompactedLog, wanted: int, most: int) -> None:
    """End kept games, the shortest first and never the latest, down to `wanted` bytes. Their results are recorded.

    Only if there are still more than `most` do the longest tables lose their last places, and never a best.
    """
    for game in sorted(saved_game.games(log)[1:], key=_worth):
        if log.length() <= wanted:
            return
        saved_game.end(log, game)
        result = game.result()
        _note(log, GAME_ENDED, f"{result.rules} {result.mode}" if result else "")
    while log.length() > most and log.keys(scores.TABLE_PREFIX):
        longest = max(log.keys(scores.TABLE_PREFIX), key=log.record_length)
        name = longest[len(scores.TABLE_PREFIX) :]
        rules, _, mode = name.rpartition(" ")
        entries = scores.table(log, rules, mode)
        if len(entries) < 2:
            return
        scores.put_table(log, rules, mode, entries[:-1])
        _note(log, PLACE_DROPPED, name)


def _worth(game: saved_game.SavedGame) -> int:
    result = game.result()
    return result.pieces if result else 0


def _note(log: CompactedLog, what: str, name: str) -> None:
    lines = [line for line in log.get(ENDED_KEY).decode().split("\n") if line] + [f"{what} {name}"]
    log.put(ENDED_KEY, "\n".join(lines[-_LINES_NOTED:]).encode())
