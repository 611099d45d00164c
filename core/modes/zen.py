"""Play at level 1, without end."""

from __future__ import annotations

from core.modes import Mode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.game import Game


class _Zen(Mode):
    """A mode in which a top-out empties the well, and play goes on."""

    layout = "zen"
    levels_rise = False
    tallies = ("wipes",)

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.wipes = 0

    def topped_out(self) -> None:
        self.wipes += 1
        self.game.empty_well()


MODE = _Zen
