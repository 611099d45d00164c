"""In a race of lines, says at each split how far ahead of the best it is, or behind."""

from __future__ import annotations

from core.app.figures import clock, ratio
from core.words import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.app.stage import Stage

_SHOWN_TICKS = 180


class Pace:
    """Compares a race's splits with those of the player's best race."""

    def __init__(self, stage: Stage) -> None:
        from core.saves.scores import best_splits

        self._stage, self._splits = stage, stage.game.mode.splits
        setup = stage.game.setup
        self._best = best_splits(stage.app.journal, setup.rules, setup.mode)
        self._texts = {word: say(word) for word in ("ahead", "behind", "split")}  # reading the file in play is slow
        self._told = len([split for split in self._splits if split])

    def tick(self) -> None:
        told = self._told
        if told < len(self._splits) and self._splits[told]:
            self._told += 1
            ticks = self._splits[told]
            if told < len(self._best):
                lead = self._best[told] - ticks
                word, figure = "ahead" if lead >= 0 else "behind", ratio(abs(lead), 60)
            else:
                word, figure = "split", clock(ticks)
            self._stage.announce(self._texts[word].format(figure), _SHOWN_TICKS, word)
