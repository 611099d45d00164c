"""Looks after one game, from its first piece to its place in a table. What saving needs is loaded only then."""

from __future__ import annotations

from core import catalog
from core.loader import load
from core.saves.kept_fields import game_key, is_in_format_1

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.app.app import App
    from core.recorder import Recorder
    from core.saves.checkpoints import Checkpoints
    from core.saves.scores import Result
    from core.saves.shared_file import ReplayCheckpoints

_NEVER_KEPT = ("puzzle", "match")  # a puzzle starts again, and a rival doesn't wait
_READY_TICKS = 12  # into the countdown, when the screen is drawn and the last one's code has gone


class Keeper:
    """`ticket` tells this game from others in the saves. Whatever is raised, a call can be made again."""

    def __init__(self, app: App, recorder: Recorder, ticket: int, chosen_seed: int | None = None) -> None:
        game, journal = recorder.game, app.journal
        while not (game.ticks or recorder.size or recorder.origin) and journal.get(game_key(ticket)):
            ticket += 1  # a new game mustn't be taken for a kept one
        self.app, self.recorder, self.ticket, self.chosen_seed = app, recorder, ticket, chosen_seed is not None
        self.outcome: tuple[Result, int] | None = None  # with its rank, once it is over for the saves
        self._first_pieces = game.pieces
        self._totals: bytes | None = None  # as they are with this game in them
        self._may_keep = game.setup.mode not in _NEVER_KEPT
        self._checkpoints: Checkpoints | ReplayCheckpoints | None = None
        self._ready_in = 0  # ticks
        if self._may_keep:
            journal.store.claim(ticket)
            if app.host.keeps_whole_games:
                self._checkpoints = load("core.saves.shared_file", "ReplayCheckpoints")(self)
            elif journal.store.appends_safely and not catalog.is_timed(game.setup.mode):
                self._ready_in = 0 if app.host.is_cramped and game.setup.mode == "practice" else _READY_TICKS

    def tick(self) -> bool:
        """Before each tick, in the countdown too. True if it took long: that time isn't the game's."""
        if self._checkpoints:
            self._checkpoints.tick()
        elif self._ready_in:
            self._ready_in -= 1
            if not self._ready_in:
                self._begin_checkpoints()
                return True
        return False

    def _begin_checkpoints(self) -> None:
        host = self.app.host
        host.spare_room()
        try:
            self._checkpoints = load("core.saves.checkpoints", "Checkpoints")(self)
        except MemoryError:
            host.warn("no memory for checkpoints: pause before switching off")
        host.spare_room()

    def keep(self) -> None:
        """The game has stopped, for now."""
        if self._may_keep and not self.outcome and self.leaves_trace():
            suspend = load("core.saves.progress", "suspend")
            suspend(self.app.journal, self.recorder, self.ticket, self.app.host.keeps_whole_games, self.chosen_seed)
            if self._checkpoints:
                self._checkpoints.paused()

    def finish(self) -> tuple[Result, int]:
        """Record the game, once. Returns its result and rank."""
        if self.outcome:
            return self.outcome
        game, journal = self.recorder.game, self.app.journal
        result = load("core.saves.scores", "result_of")(game, self.chosen_seed)
        if not self._totals and not self.leaves_trace():
            self.outcome = result, 0
            return self.outcome
        totals_key, conclude = load("core.saves.scores", "TOTALS_KEY"), load("core.saves.progress", "conclude")
        with journal:
            if journal.get(totals_key) != self._totals:  # or else an earlier try got through
                self._tried = result, conclude(journal, game, self.ticket, result)
                self._totals = journal.get(totals_key)
                self.app.host.archive(self, result, self._tried[1])  # first, so that no best is without its replay
        self.outcome, self._checkpoints = self._tried, None
        self.app.host.finished(load("core.saves.progress", "replay_of")(self.recorder), self._tried[1])
        return self._tried

    def sign(self, initials: str) -> None:
        result, rank = self.finish()
        with self.app.journal:
            load("core.saves.scores", "sign")(self.app.journal, result, initials)
        result.entry.initials = initials
        self.app.host.archive(self, result, rank)

    def leaves_trace(self) -> bool:
        """Not until a piece has been placed, nor once another copy of the program has taken the game over."""
        if self._checkpoints and not self._checkpoints.is_ours():
            return False
        journal = self.app.journal
        was_kept = journal.get(game_key(self.ticket)) or is_in_format_1(journal, self.ticket)
        return self.recorder.game.pieces != self._first_pieces or bool(was_kept)
