"""The review's screen: a replay, with the bot's verdict on each piece."""

from __future__ import annotations

from collections.abc import Callable
from threading import Thread

from core.app.app import App
from core.replay.encoding import Replay
from sim.bots.evaluate import ROW_SENT
from sim.coach.review import Review, Verdict, mistakes_in
from sim.terminal.shows import ReplayShow
from sim.views.coaching import Bar, Card, Coached, Line, Marks, marks_of
from sim.views.hints import KeyUse
from sim.views.language import Language
from sim.views.theme import DANGER, GOOD, LABEL, TEXT, WARNING
from sim.views.tiles import GHOST, GHOST_AND_HINT, HINT, Block


class ReviewShow(ReplayShow, Coached):
    """Starts paused. The verdicts come from a thread, so that the replay can be looked at meanwhile."""

    shows_ghost = False
    key_uses = (
        KeyUse("review", "hint-mistake"),
        KeyUse("practise", "hint-retry"),
        KeyUse("step_back step", "hint-step"),
        KeyUse("back", "hint-back"),
        KeyUse("drop pause", "hint-pause"),
        KeyUse("left right", "hint-seek"),
        KeyUse("fumen", "hint-fumen"),
    )

    def __init__(self, app: App, replay: Replay, leave: Callable[[], None] | None = None) -> None:
        """Raises ValueError if the game can't be reviewed."""
        super().__init__(app, replay, leave=leave)
        self.paused = True
        self._review = Review(self.replay)
        self.verdicts: list[Verdict] = []
        self.is_reviewed = self._is_abandoned = False
        self._bars: tuple[Bar, ...] = ()
        self._mistakes: list[Verdict] = []  # in the game's order
        self._thread = Thread(target=self._run, daemon=True)
        self._thread.start()

    def tick(self) -> None:
        if not self.is_reviewed and not self._thread.is_alive():
            self.is_reviewed = True
            self._bars = tuple(Bar(verdict.cost, bool(verdict.reason)) for verdict in self.verdicts)
            self._mistakes = sorted(mistakes_in(self.verdicts))
            if self._mistakes and not self.timeline.moment:
                self._show_piece(self._mistakes[0].piece - 1)
        super().tick()

    def back(self) -> None:
        self._is_abandoned = True
        super().back()

    def review(self) -> None:
        """Go to the next mistake, and after the last to the first."""
        mistakes = [verdict for verdict in self.verdicts if verdict.reason]
        later = [verdict for verdict in mistakes if verdict.moment > self.timeline.moment] or mistakes
        if later:
            self._show_piece(later[0].piece - 1)

    def practise(self) -> None:
        if verdict := self._verdict():  # from the spawn, whatever has been played of the piece
            self._show_piece(verdict.piece - 1)
        super().practise()

    def card(self, language: Language) -> Card:
        say, verdict = language.say, self._verdict()
        lines = [Line(say("mistakes"), str(len(self._mistakes)))] * self.is_reviewed
        marks: Marks = ()
        if verdict:
            lines += [Line(say("piece"), f"{verdict.piece}/{self._review.pieces}"), Line()]
            lines += self._lines_on(verdict, language)
            marks = marks_of(verdict.played.cells, Block(GHOST, DANGER if verdict.reason else WARNING))
            marks += marks_of(verdict.better.cells, Block(HINT, GOOD))
            if verdict.better != verdict.played:
                marks += marks_of({*verdict.played.cells} & {*verdict.better.cells}, Block(GHOST_AND_HINT, TEXT))
        progress = None if self.is_reviewed else len(self.verdicts) / max(1, self._review.pieces)
        marked = verdict.piece - 1 if verdict else len(self._bars) - 1
        return Card(say("review"), tuple(lines), marks, progress, self._bars, marked, self._show_piece)

    def _lines_on(self, verdict: Verdict, language: Language) -> list[Line]:
        say, better = language.say, verdict.better
        lines = [Line(say(verdict.reason), ink=DANGER)] * bool(verdict.reason)
        if better == verdict.played:
            return lines or [Line(say("as-the-bot"), ink=GOOD)]
        return [
            *lines,
            Line(say("cost"), say("cost-rows", f"{verdict.cost / ROW_SENT:.1f}"), DANGER if verdict.reason else LABEL),
            Line(f"{GHOST} {say('you-played', verdict.played.kind)}", ink=DANGER if verdict.reason else WARNING),
            Line(f"{HINT} {say('bot-plays', better.kind)}", ink=GOOD),
        ]

    def _verdict(self) -> Verdict | None:
        """The one on the piece in play."""
        index = self.game.pieces - self.first_pieces
        verdict = self.verdicts[index] if index < len(self.verdicts) and self.game.piece.in_play else None
        is_this_try = verdict and self.timeline.spawn() <= verdict.moment <= self.timeline.moment  # none was undone
        return verdict if is_this_try else None

    def _show_piece(self, index: int) -> None:
        self.timeline.go_to(self.verdicts[index].moment)
        self.moved()

    def _run(self) -> None:
        for verdict in self._review:
            self.verdicts.append(verdict)
            if self._is_abandoned:
                return
