"""A puzzle's solution: a replay that steps by press, and lists them."""

from __future__ import annotations

from collections.abc import Callable
from itertools import groupby

from core.app.app import App
from core.controls import HARD, NAMES, SOFT
from core.replay.encoding import Replay
from sim.coach.timeline import Press
from sim.terminal.shows import ReplayShow
from sim.views.coaching import Card, Coached, Line
from sim.views.language import Language
from sim.views.theme import ACCENT, LABEL


class SolutionShow(ReplayShow, Coached):
    """Shows the presses for the piece in play, and points at the one that comes next."""

    def __init__(self, app: App, replay: Replay, leave: Callable[[], None] | None = None) -> None:
        super().__init__(app, replay, leave=leave)
        timeline = self.timeline
        timeline.go_to_tick(replay.ticks + 1)
        # A press has had its effect just before the next: a soft drop takes a tick, and a clear several.
        self._stops = [0, *(press.moment - 1 for press in timeline.presses[1:]), timeline.moment]
        self._turns: list[list[Press]] = [[]]
        for press in timeline.presses:
            if self._turns[-1][-1:] and self._turns[-1][-1].control == HARD:
                self._turns.append([])
            self._turns[-1].append(press)
        timeline.go_to(0)
        self.game = timeline.game

    def step(self) -> None:
        self._go_by(1)

    def step_back(self) -> None:
        self._go_by(-1)

    def _go_by(self, presses: int) -> None:
        timeline = self.timeline
        made = sum(press.moment <= timeline.moment for press in timeline.presses)
        timeline.go_to(self._stops[max(0, min(made + presses, len(self._stops) - 1))])
        self.moved()

    def card(self, language: Language) -> Card:
        say, now = language.say, self.timeline.moment
        number = next((at for at, turn in enumerate(self._turns) if turn[-1].moment > now), len(self._turns) - 1)
        lines = [Line(say("piece"), f"{number + 1}/{len(self._turns)}"), Line()]
        coming = next((press for press in self._turns[number] if press.moment > now), None)
        for control, group in groupby(self._turns[number], key=lambda press: press.control):
            run = list(group)
            name = say("press-" + NAMES[control]) + (f" x{len(run)}" if len(run) > 1 and control != SOFT else "")
            lines.append(Line("▸ " + name, ink=ACCENT) if coming in run else Line("· " + name, ink=LABEL))
        return Card(say("solution"), tuple(lines))
