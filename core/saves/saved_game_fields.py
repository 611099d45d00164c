"""A saved game's key and figures. They have a file of their own because a game in play needs them in memory."""

from __future__ import annotations

from core.packing import pack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.game import Game
    from core.packing import Writer
    from core.saves.journal import Journal

GAME_KEY = "game"  # begins the key of every saved game. Format 1 kept one game, and this was its whole key
FIGURES = ("value", "ticks", "lines", "pieces", "fours", "spins")  # in the order of `write_figures`


def game_key(ticket: int) -> str:
    return f"{GAME_KEY} {ticket:x}"


def is_in_format_1(journal: Journal, ticket: int) -> bool:
    """Whether this game is still kept as format 1 kept it."""
    return journal.get(GAME_KEY).startswith(pack((ticket,)))


def write_figures(game: Game, ranking: str, writer: Writer) -> None:
    """Write what would be recorded if the game were never continued. This allocates nothing."""
    writer.number(game.mode.read(ranking))
    writer.number(game.ticks)
    writer.number(game.lines)
    writer.number(game.pieces)
    writer.number(game.fours)
    writer.number(game.spins)
