"""Reads the games that are kept for Continue. core.saves.progress writes them."""

from __future__ import annotations

from core.packing import Reader, pack
from core.replay.encoding import from_bytes
from core.saves import scores
from core.saves.journal import GAME_KEY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.replay.encoding import Replay

_FIGURES = 6
_FORMAT_1_NUMBERS = 12


class KeptGame:
    """`result` is the game as it stands. One that can't be played here has a `fault`, and no replay."""

    def __init__(self, key: str, value: bytes) -> None:
        self.key = key
        self.order = self.ticket = 0  # the game kept last has the highest order
        self.result: scores.Result | None = None
        self.replay: Replay | None = None
        self.fault = ""
        try:
            if key == GAME_KEY:
                self._read_format_1(Reader(value))
            else:
                self._read(value)
        except ValueError as error:
            self.fault = str(error)

    def _read(self, value: bytes) -> None:
        self.ticket = int(self.key[len(GAME_KEY) + 1 :], 16)
        reader = Reader(value)
        self.order, chosen_seed = reader.numbers(2)
        packed_replay, figures = reader.blob(), reader.numbers(_FIGURES)
        replay = from_bytes(packed_replay)
        self.result = scores.result_from(replay.setup, False, figures, bool(chosen_seed))
        snapshot = value[len(pack((self.order, chosen_seed, packed_replay)) + pack(figures)) :]
        if snapshot:
            replay.ticks, replay.origin = self.result.entry.ticks, snapshot
        self.replay = replay

    def _read_format_1(self, reader: Reader) -> None:
        self.ticket = reader.number()
        self.result = scores.Result(reader.text(), reader.text(), reader.numbers(_FORMAT_1_NUMBERS))
        self.replay = from_bytes(reader.blob())


def games(journal: scores.Values) -> list[KeptGame]:
    """The one kept last comes first."""
    return sorted([KeptGame(key, journal.get(key)) for key in journal.keys(GAME_KEY)], key=lambda game: -game.order)


def end(journal: scores.Values, game: KeptGame) -> None:
    """Record it as it stands, in place of keeping it."""
    journal.put(game.key, b"")
    if game.result:
        scores.record(journal, game.result)
