"""Puts into words what has happened to the saves."""

from __future__ import annotations

from core import catalog
from core.saves.journal import ENDED_KEY
from core.saves.saved_game_fields import GAME_KEY
from core.words import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.saves.journal import Journal

_MOST_LINES = 5
# The word for what a key holds. A table is named by its game.
_WORDS = {GAME_KEY: "kept-game", "totals": "totals", "options": "options", "puzzles": "puzzles"}


def take(journal: Journal) -> tuple[str, list[str]]:
    """A title and lines that tell of damage, or else of a full store. Those notices are then forgotten."""
    damage = [notice.split(" ") for notice in journal.notices if notice != ENDED_KEY]
    if damage:
        journal.notices = [notice for notice in journal.notices if notice == ENDED_KEY]
        lost = sorted({_name_of(words[1:]) for words in damage if len(words) > 1})
        return say("saves-damaged"), ([say("lost")] + lost)[:_MOST_LINES] if lost else [say("scores-are-safe")]
    lines, heading = [], ""
    with journal:
        for line in journal.get(ENDED_KEY).decode().split("\n"):
            words = line.split(" ")
            if words[0] != heading:
                heading = words[0]
                lines.append(say(heading))
            lines.append(_name_of(["best"] + words[1:]))
        journal.put(ENDED_KEY, b"")
    journal.notices = []
    return say("saves-full"), lines[:_MOST_LINES] if heading else []


def _name_of(key: list[str]) -> str:
    if key[0] == "best" and tuple(key[1:]) in catalog.games():
        return catalog.title(key[1], key[2])
    return say(_WORDS.get(key[0], "a-save"))
