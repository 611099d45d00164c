"""A person against a game that someone else plays through a recorder: a bot, or the far end of a link."""

from __future__ import annotations

from core.app.screens.play import Play
from core.modes.match import pair, referee
from core.replay.encoding import from_recorder
from core.saves.scores import result_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.app.app import App
    from core.recorder import Recorder
    from core.saves.scores import Result


class MatchPlay(Play):
    """A subclass plays the rival, and sets `again`. It leaves a replay, and nothing in the saves."""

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
        if self.rival.game.over:  # it has heard, and the replay is whole
            Play.wind_up(self)

    def keep(self) -> None:
        if self.game.over:
            self.finish()
        else:
            self.recorder.release_all()

    def finish(self) -> tuple[Result, int]:
        if not self.outcome:
            self.outcome = (result_of(self.game), 0)
            self.app.host.finished(None if self.recorder.outgrown() else from_recorder(self.recorder), 0)
        return self.outcome
