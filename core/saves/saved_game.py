"""Reads the games that are kept for Continue. core.saves.progress writes them."""

from __future__ import annotations

from core.packing import Reader, pack
from core.saves.saved_game_fields import FIGURES, GAME_KEY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.replay.encoding import Replay
    from core.saves import Values
    from core.saves.result import Result

_FORMAT_1_NUMBERS = 12
_REPLAY_HEAD = 4  # a replay's rules, mode, level and seed follow this many bytes


class SavedGame:
    """A game that is kept for Continue, read from its key and value in the journal.

    `replay` is still packed. If there is a `snapshot`, the game goes on from that, and the replay has only its setup.
    """

    def __init__(self, key: str, value: bytes) -> None:
        self.key = key
        self.order = self.ticket = self.ticks = 0  # the game kept last has the highest order
        self.chosen_seed = False
        self.replay = self.snapshot = b""
        self._numbers: list[int] = []
        reader = Reader(value)
        try:
            if key == GAME_KEY:  # format 1 kept its one game under this key
                self.ticket, self._rules, self._mode = reader.number(), reader.text(), reader.text()
                self._numbers, self.replay = reader.numbers(_FORMAT_1_NUMBERS), reader.blob()
                return
            self.ticket = int(key[len(GAME_KEY) + 1 :], 16)
            self.order, self.chosen_seed = reader.number(), bool(reader.number())
            replay, figures = reader.blob(), reader.numbers(len(FIGURES))
            self.ticks = figures[FIGURES.index("ticks")]
            self.snapshot = value[len(pack((self.order, int(self.chosen_seed), replay)) + pack(figures)) :]
            setup = Reader(replay, _REPLAY_HEAD)
            self._rules, self._mode = setup.text(), setup.text()
            self._numbers, self.replay = setup.numbers(2) + figures, replay
        except ValueError:
            pass  # it has no replay, and so can't be continued

    def result(self) -> Result | None:
        """The result that the game would have if it ended now, or None if it is damaged."""
        result: Result | None = None
        if self._numbers and self.key == GAME_KEY:
            from core.saves.result import Result

            result = Result(self._rules, self._mode, self._numbers)
        elif self._numbers:
            from core.saves.result import result_from

            result = result_from(self._rules, self._mode, self._numbers, False, self.chosen_seed)
        return result

    def resumed(self, replay: Replay) -> Replay:
        """Given this game's replay, unpacked, make it start from the snapshot if there is one."""
        if self.snapshot:
            replay.ticks, replay.origin = self.ticks, self.snapshot
        return replay


def games(journal: Values) -> list[SavedGame]:
    """All the saved games, the latest first."""
    found = []
    for key in journal.keys(GAME_KEY):
        found.append(SavedGame(key, journal.get(key)))
    return sorted(found, key=lambda game: -game.order)


def end(journal: Values, game: SavedGame) -> None:
    """Stop keeping a game, and record its result as it stands."""
    journal.put(game.key, b"")
    result = game.result()
    if result:
        from core.saves.scores import record

        record(journal, result)
