"""Writes a game to the journal, either to be continued later or as finished."""

from __future__ import annotations

from core import catalog
from core.loader import load
from core.packing import Reader, Writer, pack
from core.replay import encoding
from core.saves.saved_game_fields import GAME_KEY, game_key, is_in_format_1, write_figures

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.game import Game
    from core.recorder import Recorder
    from core.saves.journal import Journal
    from core.saves.scores import Result

KEY = GAME_KEY


def suspend(journal: Journal, recorder: Recorder, ticket: int, whole: bool, chosen_seed: bool = False) -> None:
    """Keep a game for Continue: `whole`, with every press, or as a snapshot of a few hundred bytes.

    `ticket` tells this game from the others that are kept.
    """
    game = recorder.game
    whole = whole and not recorder.outgrown()
    with journal:
        writer = Writer(bytearray(heading(journal, recorder, ticket, whole, chosen_seed)))
        writer.size = len(writer.buffer)
        write_figures(game, catalog.ranking(game.setup.mode), writer)
        if not whole:
            load("core.replay.snapshot", "write")(game, writer)
        _replace(journal, game, ticket, bytes(writer.buffer))


def heading(journal: Journal, recorder: Recorder, ticket: int, whole: bool, chosen_seed: bool) -> bytes:
    """The start of a saved game's value, which `SavedGame` reads. The figures and any snapshot follow it."""
    others = journal.values(KEY + " ")
    others.pop(game_key(ticket), None)
    order = 1 + max([0] + [Reader(value).number() for value in others.values()])
    replay = encoding.from_recorder(recorder) if whole else encoding.Replay(recorder.game.setup, 0, b"", b"")
    return pack((order, int(chosen_seed), replay.to_bytes()))


def suspended(journal: Journal) -> tuple[int, encoding.Replay]:
    """The ticket and replay of the game kept last. Raises ValueError if there is none that can be played."""
    for game in load("core.saves.saved_game", "games")(journal):
        return game.ticket, game.resumed(encoding.from_bytes(game.replay))
    raise ValueError("no game is kept")


def finish(journal: Journal, game: Game, ticket: int) -> tuple[Result, int]:
    """Record a game and forget its Continue, in one save. Returns its result and rank."""
    result = load("core.saves.scores", "result_of")(game)
    with journal:
        return result, conclude(journal, game, ticket, result)


def conclude(journal: Journal, game: Game, ticket: int, result: Result) -> int:
    """Do what `finish` does, inside the caller's `with journal` block. Returns the rank."""
    _replace(journal, game, ticket, b"")
    rank: int = load("core.saves.scores", "record")(journal, result)  # loaded late, to keep a pause quick
    return rank


def replay_of(recorder: Recorder) -> encoding.Replay | None:
    return None if recorder.outgrown() else encoding.from_recorder(recorder)


def _replace(journal: Journal, game: Game, ticket: int, value: bytes) -> None:
    if is_in_format_1(journal, ticket):
        journal.put(KEY, b"")
    journal.put(game_key(ticket), value)
    setup = game.setup
    if setup.mode in catalog.modes(setup.rules):  # the title can't offer a match again
        journal.put("last", pack((setup.rules, setup.mode, setup.level)))
