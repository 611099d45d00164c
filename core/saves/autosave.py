"""Saves one game as it is played, paused and finished. The code for each of those is loaded only when it is needed."""

from __future__ import annotations

from core import catalog
from core.loader import load
from core.saves.saved_game_fields import game_key, is_in_format_1

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.app.app import App
    from core.recorder import Recorder
    from core.saves.checkpoints import Checkpoints
    from core.saves.result import Result
    from core.saves.shared_file import ReplayCheckpoints

_NEVER_KEPT = ("puzzle", "match")  # a puzzle starts afresh each time, and a rival can't be kept waiting
# Checkpoints are set up this far into the countdown. By then the screen is drawn, and the last one's code has gone.
_READY_TICKS = 12


class Autosave:
    """Saves one game, from its first piece to its place in a table.

    `ticket` is the number that tells this game from others in the saves. A call that raises can safely be made again.
    """

    is_restarted = False  # the game is being ended only to start it again

    def __init__(
        self, app: App, recorder: Recorder, ticket: int, chosen_seed: int | None = None, may_keep: bool = True
    ) -> None:
        game, journal = recorder.game, app.journal
        while not (game.ticks or recorder.size or recorder.origin) and journal.get(game_key(ticket)):
            ticket += 1  # a new game mustn't be taken for a kept one
        self.app, self.recorder, self.ticket, self.chosen_seed = app, recorder, ticket, chosen_seed is not None
        self.outcome: tuple[Result, int] | None = None  # the result and its rank, once they are recorded
        self._first_pieces = game.pieces
        self._totals: bytes | None = None  # the lifetime totals with this game added, once that has been tried
        self._may_keep = may_keep and game.setup.mode not in _NEVER_KEPT
        self._checkpoints: Checkpoints | ReplayCheckpoints | None = None
        self._setup = b""  # the game's setup as a save holds it, if that was encoded beforehand
        self._ready_in = 0  # ticks until checkpoints are set up
        if self._may_keep:
            journal.store.claim(ticket)
            if app.host.keeps_whole_games:
                from core.saves.shared_file import ReplayCheckpoints

                self._checkpoints = ReplayCheckpoints(self)
            elif journal.store.appends_safely and not catalog.is_timed(game.setup.mode):
                self._ready_in = 0 if app.host.low_memory and game.setup.mode == "practice" else _READY_TICKS

    def tick(self) -> bool:
        """Call this before each tick, in the countdown too. True means that it was slow, and the clock must stop."""
        if self._checkpoints:
            self._checkpoints.tick()
        elif self._ready_in:
            self._ready_in -= 1
            if not self._ready_in:
                self._begin_checkpoints()
                return True
        return False

    def prepare(self) -> None:
        """Do now what is otherwise left for the countdown or the first pause, where compiling it would be slow."""
        if self._may_keep:
            try:
                self.encoded_setup()
            except MemoryError:
                return
            if self._ready_in:
                self._ready_in = 0
                self._begin_checkpoints()

    def encoded_setup(self) -> bytes:
        """A replay with no presses in it, which is how a save says what game its snapshot is of."""
        if not self._setup:
            from core.replay.encoding import Replay

            self._setup = Replay(self.recorder.game.setup, 0, b"", b"").to_bytes()
        return self._setup

    def _begin_checkpoints(self) -> None:
        host = self.app.host
        host.before_loading()
        for _ in range(2):
            try:
                from core.saves.checkpoints import Checkpoints

                self._checkpoints = Checkpoints(self)
                return
            except MemoryError:
                pass  # memory is freed after this block, when the traceback no longer holds any
            host.free_memory()
        host.warn("no memory for checkpoints: pause before switching off")

    def keep(self) -> None:
        """Save the game for Continue, because it has been paused or the program is stopping."""
        if self._may_keep and not self.outcome and self.is_worth_saving():
            load("core.replay.layout", "__name__")  # the largest module that saving needs, while there is most room
            from core.saves.progress import suspend

            whole = self.app.host.keeps_whole_games
            suspend(self.app.journal, self.recorder, self.ticket, whole, self.chosen_seed, self._setup)
            if self._checkpoints:
                self._checkpoints.paused()

    def finish(self) -> tuple[Result, int]:
        """Record the game, once. Returns its result and rank."""
        if self.outcome:
            return self.outcome
        from core.saves.result import result_of
        from core.saves.scores import TOTALS_KEY

        game, journal = self.recorder.game, self.app.journal
        result = result_of(game, self.chosen_seed)
        if not self._totals and not self.is_worth_saving():
            self.outcome = result, 0
            return self.outcome
        from core.saves.progress import conclude, replay_of

        with journal:
            if journal.get(TOTALS_KEY) != self._totals:  # if they are equal, an earlier try got through
                self._tried = result, conclude(journal, game, self.ticket, result)
                self._totals = journal.get(TOTALS_KEY)
                self.app.host.archive(self, result, self._tried[1])  # before the save, so no best lacks its replay
        self.outcome, self._checkpoints = self._tried, None
        self.app.host.finished(replay_of(self.recorder), self._tried[1])
        return self._tried

    def sign(self, initials: str) -> None:
        """Put the player's initials on the game's entry in its table."""
        from core.saves.scores import sign

        result, rank = self.finish()
        with self.app.journal:
            sign(self.app.journal, result, initials)
        result.entry.initials = initials
        self.app.host.archive(self, result, rank)

    def is_worth_saving(self) -> bool:
        """A game isn't until a piece has been placed, nor once another copy of the program has taken it over."""
        if self._checkpoints and not self._checkpoints.is_ours():
            return False
        journal = self.app.journal
        was_kept = journal.get(game_key(self.ticket)) or is_in_format_1(journal, self.ticket)
        return self.recorder.game.pieces != self._first_pieces or bool(was_kept)
