"""The ends of a game's life in the journal: put aside for Continue, or finished."""

from __future__ import annotations

from core.packing import Reader, pack
from core.replay import encoding
from core.replay.snapshot import capture
from core.saves import scores

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.game import Game
    from core.recorder import Recorder
    from core.saves.journal import Journal

KEY = "game"
_RESULT_NUMBERS = 12


def suspend(journal: Journal, recorder: Recorder, ticket: int, whole: bool) -> None:
    """Keep a game for Continue: `whole`, with every press, or as a snapshot of a few hundred bytes.

    `ticket` tells this game from others. One that it displaces goes into the tables as it stood.
    """
    game = recorder.game
    if whole and not recorder.outgrown():
        replay = encoding.from_recorder(recorder)
    else:
        replay = encoding.Replay(game.setup, game.ticks, capture(game), b"")
    result = scores.result_of(game)
    with journal:
        reader = Reader(journal.get(KEY))
        if reader.has_more() and reader.number() != ticket:
            scores.record(journal, _read_result(reader))
        journal.put(KEY, pack((ticket, result.rules, result.mode)) + pack(result.numbers) + pack((replay.to_bytes(),)))
        _note_last_played(journal, game)


def suspended(journal: Journal) -> tuple[int, encoding.Replay]:
    """The kept game's ticket and replay. Raises ValueError if there is none that can be played."""
    reader = Reader(journal.get(KEY))
    ticket = reader.number()
    _read_result(reader)
    return ticket, encoding.from_bytes(reader.blob())


def finish(journal: Journal, game: Game, ticket: int) -> tuple[scores.Result, int]:
    """Record a game and forget its Continue, in one save. Returns its result and rank."""
    result = scores.result_of(game)
    with journal:
        reader = Reader(journal.get(KEY))
        if reader.has_more() and reader.number() == ticket:
            journal.put(KEY, b"")
        _note_last_played(journal, game)
        return result, scores.record(journal, result)


def _read_result(reader: Reader) -> scores.Result:
    return scores.Result(reader.text(), reader.text(), reader.numbers(_RESULT_NUMBERS))


def _note_last_played(journal: Journal, game: Game) -> None:
    journal.put("last", pack((game.setup.rules, game.setup.mode, game.setup.level)))
