"""Keeps a game with all its presses as it is played, in saves that other copies of the program may share."""

from __future__ import annotations

from core.saves.kept_fields import game_key
from core.saves.progress import suspend
from core.words import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.saves.keeper import Keeper

TICKS = 5 * 60  # between checkpoints


class WholeGames:
    """While a game runs, no other copy can continue it. While it is paused one can, and then it is that copy's."""

    def __init__(self, keeper: Keeper) -> None:
        self._keeper, self._journal, self._key = keeper, keeper.app.journal, game_key(keeper.ticket)
        self._kept_ticks = keeper.recorder.game.ticks
        self._as_left = b""  # while it is paused
        self._ours = True

    def paused(self) -> None:
        self._kept_ticks, self._as_left = self._keeper.recorder.game.ticks, self._journal.get(self._key)
        self._journal.store.claim(None)

    def is_ours(self) -> bool:
        if self._as_left and self._ours:
            claimed = self._journal.store.claim(self._keeper.ticket)
            self._journal.refresh()
            self._ours = claimed and self._journal.get(self._key) == self._as_left
            self._as_left = b""
        return self._ours

    def tick(self) -> None:
        keeper, journal = self._keeper, self._journal
        if not self.is_ours():
            keeper.app.tell(say("cant-continue"), [say("open-elsewhere")])
        elif keeper.recorder.game.ticks >= self._kept_ticks + TICKS:
            self._kept_ticks = keeper.recorder.game.ticks
            if keeper.leaves_trace():
                journal.hurried = True
                suspend(journal, keeper.recorder, keeper.ticket, True, keeper.chosen_seed)
