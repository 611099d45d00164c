"""Writes a game to the journal, either to be continued later or as finished."""

from __future__ import annotations

from core import catalog
from core.packing import Reader, Writer, pack
from core.saves.saved_game_fields import GAME_KEY, game_key, is_in_format_1, write_figures

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.game import Game
    from core.recorder import Recorder
    from core.replay.encoding import Replay
    from core.saves.journal import Journal
    from core.saves.result import Result

KEY = GAME_KEY


def suspend(
    journal: Journal, recorder: Recorder, ticket: int, whole: bool, chosen_seed: bool = False, setup: bytes = b""
) -> None:
    """Keep a game for Continue: `whole`, with every press, or as a snapshot of a few hundred bytes.

    `ticket` tells this game from the others that are kept. `setup` spares encoding the game's setup again.
    """
    game = recorder.game
    whole = whole and not recorder.outgrown()
    replay = setup
    if whole or not setup:
        from core.replay.encoding import Replay, from_recorder

        replay = (from_recorder(recorder) if whole else Replay(game.setup, 0, b"", b"")).to_bytes()
    with journal:
        writer = Writer(bytearray(heading(journal, ticket, chosen_seed, replay)))
        writer.size = len(writer.buffer)
        write_figures(game, catalog.ranking(game.setup.mode), writer)
        if not whole:
            from core.replay.snapshot import write

            write(game, writer)
        _replace(journal, game, ticket, bytes(writer.buffer))


def heading(journal: Journal, ticket: int, chosen_seed: bool, replay: bytes) -> bytes:
    """The start of a saved game's value, which `SavedGame` reads. The figures and any snapshot follow it."""
    others = journal.values(KEY + " ")
    others.pop(game_key(ticket), None)
    order = 1 + max([0] + [Reader(value).number() for value in others.values()])
    return pack((order, int(chosen_seed), replay))


def suspended(journal: Journal) -> tuple[int, Replay]:
    """The ticket and replay of the game kept last. Raises ValueError if there is none that can be played."""
    from core.replay.decoding import from_bytes
    from core.saves.saved_game import games

    for game in games(journal):
        return game.ticket, game.resumed(from_bytes(game.replay))
    raise ValueError("no game is kept")


def finish(journal: Journal, game: Game, ticket: int) -> tuple[Result, int]:
    """Record a game and forget its Continue, in one save. Returns its result and rank."""
    from core.saves.result import result_of

    result = result_of(game)
    with journal:
        return result, conclude(journal, game, ticket, result)


def conclude(journal: Journal, game: Game, ticket: int, result: Result) -> int:
    """Do what `finish` does, inside the caller's `with journal` block. Returns the rank."""
    from core.saves.scores import record  # imported late, to keep a pause quick

    _replace(journal, game, ticket, b"")
    return record(journal, result)


def replay_of(recorder: Recorder) -> Replay | None:
    from core.replay.encoding import from_recorder

    return None if recorder.outgrown() else from_recorder(recorder)


def _replace(journal: Journal, game: Game, ticket: int, value: bytes) -> None:
    if is_in_format_1(journal, ticket):
        journal.put(KEY, b"")
    journal.put(game_key(ticket), value)
    setup = game.setup
    if setup.mode in catalog.modes(setup.rules):  # the title can't offer a match again
        journal.put("last", pack((setup.rules, setup.mode, setup.level)))
