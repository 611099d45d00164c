"""A linked match stands still: a player has paused it, or the ends can't hear each other."""

from __future__ import annotations

from core.app.screen import Item, Menu
from core.link import ENDED, RIVAL_PAUSED
from core.words import explain, say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.app.app import App
    from core.app.screens.link_play import LinkPlay

_SURPRISE_TICKS = 45  # in which presses that were meant for the game choose nothing


class LinkPause(Menu):
    """Only who paused can resume. It goes on by itself when nothing holds it up."""

    def __init__(self, app: App, play: LinkPlay) -> None:
        self.play, self._line = play, play.line
        self._surprise_ticks = 0 if play.line.paused else _SURPRISE_TICKS
        self._state: str | None = None
        items = [Item("", self._resume), Item(say("quit"), self._quit)]
        super().__init__(say("paused"), items, self._resume)
        self._show_state()

    def press(self, button: int) -> None:
        if not self._surprise_ticks:
            Menu.press(self, button)

    def tick(self) -> None:
        play, line = self.play, self._line
        line.tick()
        if line.unread:
            play.rival.follow()
        if self._surprise_ticks:
            self._surprise_ticks -= 1
        if line.state in ENDED:
            play.show_results()
        elif not line.state and not line.paused:
            if not play.game.over:
                play.count_in()
            play.app.show(play)
        elif line.state != self._state:
            self._show_state()
        elif line.state == RIVAL_PAUSED and not line.paused:
            play.app.idle_ticks = 0  # asleep, we wouldn't hear the rival resume

    def _show_state(self) -> None:
        state = self._state = self._line.state
        self.about = explain(state)
        self.items[0].label = say("resume" if self._line.paused else "link-waiting")
        self.version += 1

    def _resume(self) -> None:
        self._line.pause(False)
        if self._line.state:
            self._show_state()

    def _quit(self) -> None:
        app = self.play.app
        self.play.finish()
        (app.host.quit or app.show_title)()
