"""A kept game's key, and the figures that go with it. Unlike the rest of saving, these are needed in play."""

from __future__ import annotations

from core.packing import pack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.game import Game
    from core.packing import Writer
    from core.saves.journal import Journal

GAME_KEY = "game"  # every kept game's key begins so. Format 1 kept one game, under this alone
FIGURES = ("value", "ticks", "lines", "pieces", "fours", "spins")  # as `write_figures` has them


def game_key(ticket: int) -> str:
    return f"{GAME_KEY} {ticket:x}"


def is_in_format_1(journal: Journal, ticket: int) -> bool:
    """Whether this game is still kept as format 1 kept it."""
    return journal.get(GAME_KEY).startswith(pack((ticket,)))


def write_figures(game: Game, ranking: str, writer: Writer) -> None:
    """What the game would be recorded as, if it never went on. Allocates nothing."""
    writer.number(game.mode.read(ranking))
    writer.number(game.ticks)
    writer.number(game.lines)
    writer.number(game.pieces)
    writer.number(game.fours)
    writer.number(game.spins)
