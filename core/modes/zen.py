"""No hurry and no end: a full well empties."""

from core.modes import Mode


class _Zen(Mode):
    SAVED = ("wipes",)
    levels_rise = False
    tallies = ("wipes",)
    wipes = 0

    def topped_out(self) -> None:
        self.wipes += 1
        self.game.well.empty()


MODE = _Zen
