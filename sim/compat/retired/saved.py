"""SAVED named the attributes of a class that a snapshot holds. It still does, though nothing reads it."""

from core.replay.layout import FORMAT_1


def _attributes(layout: str) -> tuple[str, ...]:
    return tuple([name for name in FORMAT_1[layout] if isinstance(name, str)])


GAME, WELL, PIECE, LOCK, DICE, BOT, SEARCH = map(
    _attributes, ("game", "well", "piece", "lock", "dice", "bot", "search")
)
