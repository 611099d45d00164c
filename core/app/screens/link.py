"""Before and between linked matches: the count of wins, and who is ready."""

from __future__ import annotations

from core.app import screens
from core.app.screen import Item, Menu
from core.link import ENDED, JOINED, LOST, RIVAL_PAUSED
from core.link.offer import send_offer, setup_of, take_offer
from core.replay.encoding import from_recorder
from core.words import explain, say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.app.app import App
    from core.app.screens.link_play import LinkPlay
    from core.link.connection import Connection
    from core.link.offer import Offer


class Lobby(Menu):
    """The menu in which both players get ready. After a match it also shows the result, and offers the replay.

    It keeps no reference to the match just `played`, so that a board has memory for the next.
    """

    def __init__(
        self, app: App, connection: Connection, played: LinkPlay | None = None, is_ready: bool = False
    ) -> None:
        self._app, self._connection = app, connection
        self._own_offer: Offer | None = None
        self._rival_offer: Offer | None = None
        self._status: str | None = None
        leave = app.host.quits_after_link and app.host.quit or app.show_title
        self._ready_item = Item(say("again" if played else "link-ready"), self._get_ready)
        items, notes = [self._ready_item], []
        if played:
            played.finish()
            watch = Item(say("replay-too-long"))
            if not played.recorder.outgrown():
                replay = from_recorder(played.recorder)
                watch = Item(
                    say("replay"), app.opener(screens.link_replay_viewer, replay, lambda: app.show(self), connection)
                )
            items.append(watch)
            notes = [(say("link-you"), str(connection.wins)), (say("link-rival"), str(connection.losses))]
        items.append(Item(say("quit" if app.host.quits_after_link else "title"), leave))
        # After a match B does nothing, because a late press to turn a piece mustn't end the series.
        super().__init__(say(played.verdict() if played else "link"), items, None if played else leave, notes)
        if played:
            app.host.add_to_results(self, played)
        connection.pause(False)
        if is_ready:
            self._get_ready()
        self._show_status()

    def tick(self) -> None:
        connection = self._connection
        connection.tick()
        theirs = self._rival_offer = self._rival_offer or take_offer(connection)
        ours = self._own_offer
        if ours and theirs and connection.state in (JOINED, RIVAL_PAUSED):
            self._app.open(screens.link_game, connection, setup_of(ours, theirs), setup_of(theirs, ours))
        else:
            self._show_status()

    def _get_ready(self) -> None:
        app = self._app
        if not self._own_offer:
            self._own_offer = send_offer(
                self._connection, app.host.new_seed(), app.options.handling(), app.options.instant
            )
            self._ready_item.label = say("link-waiting")

    def _show_status(self) -> None:
        state = self._connection.state
        status = state if state == LOST or state in ENDED else "link-is-ready" if self._rival_offer else state
        if status != self._status:
            self._status = status
            self.about = explain(status)
            if state in ENDED and self._ready_item in self.items:
                self.items, self.cursor = self.items[1:], max(0, self.cursor - 1)
            self.version += 1
