"""Reads the games that are kept for Continue. core.saves.progress writes them."""

from __future__ import annotations

from core.packing import Reader, pack
from core.saves import scores
from core.saves.kept_fields import GAME_KEY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.replay.encoding import Replay

_FIGURES = 6
_FORMAT_1_NUMBERS = 12
_REPLAY_HEAD = 4  # bytes, after which a replay begins with its rules, mode, level and seed


class KeptGame:
    """`result` is the game as it stands, or None if it is damaged.

    `replay` is packed. Where there is a `snapshot`, the game goes on from that, and the replay only has its setup.
    """

    def __init__(self, key: str, value: bytes) -> None:
        self.key = key
        self.order = self.ticket = 0  # the game kept last has the highest order
        self.result: scores.Result | None = None
        self.replay = self.snapshot = b""
        reader = Reader(value)
        try:
            if key == GAME_KEY:  # format 1
                self.ticket = reader.number()
                self.result = scores.Result(reader.text(), reader.text(), reader.numbers(_FORMAT_1_NUMBERS))
                self.replay = reader.blob()
                return
            self.ticket = int(key[len(GAME_KEY) + 1 :], 16)
            self.order, chosen_seed = reader.number(), bool(reader.number())
            self.replay, figures = reader.blob(), reader.numbers(_FIGURES)
            self.snapshot = value[len(pack((self.order, int(chosen_seed), self.replay)) + pack(figures)) :]
            setup = Reader(self.replay, _REPLAY_HEAD)
            rules, mode, level, seed = setup.text(), setup.text(), setup.number(), setup.number()
            self.result = scores.result_from(rules, mode, [level, seed] + figures, False, chosen_seed)
        except ValueError:
            pass

    def resumed(self, replay: Replay) -> Replay:
        """Its own replay, unpacked, with the snapshot put in."""
        if self.snapshot and self.result:
            replay.ticks, replay.origin = self.result.entry.ticks, self.snapshot
        return replay


def games(journal: scores.Values) -> list[KeptGame]:
    """The one kept last comes first."""
    found = []
    for key in journal.keys(GAME_KEY):
        found.append(KeptGame(key, journal.get(key)))
    return sorted(found, key=lambda game: -game.order)


def end(journal: scores.Values, game: KeptGame) -> None:
    """Record it as it stands, in place of keeping it."""
    journal.put(game.key, b"")
    if game.result:
        scores.record(journal, game.result)
