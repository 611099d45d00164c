"""A person against a game that someone else plays through a recorder: a bot, or the far end of a link."""

from __future__ import annotations

from core.app.screens.play import Play
from core.modes.match import pair, referee

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.app.app import App
    from core.recorder import Recorder


class MatchPlay(Play):
    """The base of the screens for a match, which counts in the totals but can't be kept for later.

    A subclass plays the rival, and sets `again`.
    """

    can_be_kept = False

    def __init__(self, app: App, recorder: Recorder, rival: Recorder, chosen_seed: int | None = None) -> None:
        pair(recorder, rival)
        super().__init__(app, recorder, 0, chosen_seed)
        self.rival = rival

    def play_rival(self) -> None:
        """One tick of the rival's game, with its presses and its `referee`."""
        raise NotImplementedError

    def tick(self) -> None:
        if not self.countdown:
            self.play_rival()
            referee(self.recorder)
        Play.tick(self)

    def wind_up(self) -> None:
        if self.rival.game.over:  # the rival has been told of the end, so the replay is complete
            Play.wind_up(self)
