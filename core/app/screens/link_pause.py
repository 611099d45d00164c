"""The pause of a linked match: a player has paused it, or the connection is lost."""

from __future__ import annotations

from core.app.screen import Item, Menu
from core.link import ENDED, RIVAL_PAUSED
from core.words import explain, say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.app.app import App
    from core.app.screens.link_play import LinkPlay

_IGNORE_TICKS = 45  # a pause that the player didn't ask for ignores presses at first: they were meant for the game


class LinkPause(Menu):
    """The pause menu. The match goes on by itself once the connection is up and neither player has it paused."""

    def __init__(self, app: App, play: LinkPlay) -> None:
        self.play, self._connection = play, play.connection
        self._ignore_ticks = 0 if play.connection.paused else _IGNORE_TICKS
        self._state: str | None = None
        items = [Item("", self._resume), Item(say("quit"), self._quit)]
        super().__init__(say("paused"), items, self._resume)
        self._show_state()

    def press(self, button: int) -> None:
        if not self._ignore_ticks:
            Menu.press(self, button)

    def tick(self) -> None:
        play, connection = self.play, self._connection
        connection.tick()
        if connection.unread:
            play.rival.follow()
        if self._ignore_ticks:
            self._ignore_ticks -= 1
        if connection.state in ENDED:
            play.show_results()
        elif not connection.state and not connection.paused:
            if not play.game.over:
                play.count_in()
            play.app.show(play)
        elif connection.state != self._state:
            self._show_state()
        elif connection.state == RIVAL_PAUSED and not connection.paused:
            play.app.idle_ticks = 0  # stay awake, since a sleeping board wouldn't hear the rival resume

    def _show_state(self) -> None:
        state = self._state = self._connection.state
        self.about = explain(state)
        self.items[0].label = say("resume" if self._connection.paused else "link-waiting")
        self.version += 1

    def _resume(self) -> None:
        self._connection.pause(False)
        if self._connection.state:
            self._show_state()

    def _quit(self) -> None:
        app = self.play.app
        self.play.finish()
        (app.host.quits_after_link and app.host.quit or app.show_title)()
