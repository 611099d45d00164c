"""The hint key of practice: where the strong bot would put the piece, shown until the well changes."""

from __future__ import annotations

from typing import TYPE_CHECKING

from core.app.app import App
from core.words import say
from sim.views.hints import is_practice

if TYPE_CHECKING:
    from core.app.stage import Stage
    from sim.bots.hint import HintFinder

_NOTE_TICKS = 90


class HintKey:
    """Asks for a hint when the key is pressed, and keeps its `cells` for the view."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._finder: HintFinder | None = None
        self._stage: Stage | None = None  # the screen on which the hint was asked for
        self._well_version = 0
        self._thinking = False
        self.cells: tuple[tuple[int, int], ...] = ()

    def ask(self) -> None:
        stage = self._app.screen
        if is_practice(stage) and not self._thinking:
            from sim.bots.hint import HintFinder

            self._finder = self._finder or HintFinder()
            self._finder.ask(stage.game)
            self._stage, self._well_version, self._thinking = stage, stage.game.well.version, True

    def tick(self) -> None:
        stage, hint = self._stage, self._finder.poll() if self._finder and self._stage else None
        if not stage:
            return
        game = stage.game
        must_hold = bool(hint and hint.cells and hint.kind != game.piece.shape.kind)
        if stage is not self._app.screen or game.well.version != self._well_version or must_hold > game.may_hold:
            self._stage, self._thinking, self.cells = None, False, ()
        elif hint is None:
            stage.announce(say("thinking"), 2, "thinking")
        elif must_hold:  # renewed in each tick, so that the word lasts just as long as it applies
            stage.announce(say("hold"), 2, "hold")
        elif self._thinking and not hint.cells:
            stage.announce(say("no-hint"), _NOTE_TICKS, "no-hint")
        if hint and self._stage:
            self._thinking, self.cells = False, tuple(hint.cells)

    def close(self) -> None:
        if self._finder:
            self._finder.close()
