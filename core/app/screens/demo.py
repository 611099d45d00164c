"""The title's demonstration: the bot plays."""

from __future__ import annotations

from core.app.stage import Stage
from core.bot.player import Bot
from core.catalog import Setup
from core.game import Game
from core.words import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.app.app import App

_DEMO_TICKS = 45 * 60


class Demo(Stage):
    """A game that the bot plays until a button is pressed."""

    def __init__(self, app: App) -> None:
        super().__init__(app, Game(Setup(mode="zen", seed=app.host.new_seed()), app.host.make_well))
        self.caption = say("press-any-key")
        self.game.begin()
        self._bot = Bot(self.game, pace=5, slices=1, ambition=10)

    def press(self, button: int) -> None:
        self.app.show_title()

    def tick(self) -> None:
        self._bot.tick()
        self.narrate()
        if self.game.ticks == _DEMO_TICKS:
            self.app.dim()
            self.app.show_title()
