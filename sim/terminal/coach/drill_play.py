"""The drills' menu, and the screen on which one is played."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from random import Random

from core.app.app import App
from core.app.figures import clock
from core.app.screen import Item, Menu
from core.app.screens.play import Play
from core.catalog import Setup
from core.controls import UNDO
from core.recorder import Recorder
from core.words import explain, say
from sim.coach import drills
from sim.coach.drills import Drill
from sim.coach.plan import Part
from sim.coach.records import Record, keep_record, record_of
from sim.files.fumen.games import position_of
from sim.files.fumen.pages import EMPTY, GREY, WIDTH, Page
from sim.files.fumen.quiz import Quiz
from sim.views.coaching import Card, Coached, Line, Marks, marks_of
from sim.views.hints import HasKeyHints, KeyUse
from sim.views.language import Language
from sim.views.painted_well import KIND_COLOURS
from sim.views.theme import DANGER, GOOD, LABEL, WHITE
from sim.views.tiles import GHOST, HINT, Block

_DONE_TICKS = 70


def drills_menu(app: App, cursor: int = 0) -> Menu:
    def start(name: str) -> None:
        drill = drills.named(name, Random(app.host.new_seed()))
        app.show(DrillPlay(app, drill, lambda: app.show(drills_menu(app, drills.NAMES.index(name)))))

    items = []
    for name in drills.NAMES:
        record, word = record_of(app.journal, name), "drill-" + name
        figures = f"x{record.streak}  {clock(record.best_ticks)}" if record.best_ticks else ""
        items.append(Item(say(word), partial(start, name), figures, about=explain(word)))
    return Menu(say("drills"), [*items, Item(say("back"), app.show_title)], app.show_title, cursor=cursor)


class DrillPlay(Play, Coached, HasKeyHints):
    """One try of a drill, which leads to the next. It is practice that saves only the drill's record."""

    can_be_kept = False
    key_uses = (
        KeyUse("left right", "hint-move"),
        KeyUse("down", "hint-down"),
        KeyUse("drop", "hint-drop"),
        KeyUse("ccw cw", "hint-turn"),
        KeyUse("hold", "hint-hold"),
        KeyUse("outline", "hint-outline"),
        KeyUse("hint", "hint-hint"),
        KeyUse("pause back", "hint-back"),
        KeyUse("restart", "hint-restart"),
    )

    def __init__(self, app: App, drill: Drill, leave: Callable[[], None]) -> None:
        self._drill, self._leave, self.current = drill, leave, next(drill.tries)
        setup = Setup("modern", "practice", None, app.host.new_seed(), app.options.handling())
        rows = tuple("".join(GREY if row >> x & 1 else EMPTY for x in range(WIDTH)) for row in self.current.rows)
        game = position_of(Page(rows[::-1]), Quiz("", self.current.queue), setup).new_game(app.host.make_well)
        super().__init__(app, Recorder(game, bytearray(0)), 0)
        self.countdown = 0
        self.record = record_of(app.journal, drill.key)
        self.fault = ""  # the id of the words for the piece that was just taken back
        self._wrong: Marks = ()
        self._hint: Part | None = None
        self._is_clean = True
        self._began: int | None = None  # the tick of the first press
        self._ended = 0

    def press(self, button: int) -> None:
        game, pieces = self.game, self.game.pieces
        if self.current.is_done and self._does[button] >= 0:
            return
        super().press(button)
        if self._began is None and game.presses:
            self._began = game.ticks
        if game.pieces > pieces:
            self._judge()

    def tick(self) -> None:
        super().tick()
        if self.current.is_done and self.game.ticks - self._ended >= _DONE_TICKS:
            self.restart()

    def restart(self) -> None:
        if self.game.pieces and not self.current.is_done:
            self._spoil()
        self.app.show(DrillPlay(self.app, self._drill, self._leave))

    def interrupt(self) -> None:
        self._leave()

    def keep(self) -> None:
        """The record is saved whenever it changes."""

    def undo(self) -> None:
        """Only a wrong piece is taken back, and that needs no key."""

    def switch_outline(self) -> None:
        self._change(self.record._replace(hides_outline=int(not self.record.hides_outline)))

    def show_hint(self) -> None:
        if self.game.piece.in_play and not self.current.is_done:
            self._hint = self.current.hint(self.game)
            self._spoil()

    def card(self, language: Language) -> Card:
        say, record, current, game = language.say, self.record, self.current, self.game
        lines = [
            Line(say("TIME"), clock(self._ticks() if current.is_done else self._ticks() // 6 * 6)[:-1]),
            Line(say("best-time"), clock(record.best_ticks)[:-1] if record.best_ticks else "-"),
            Line(say("streak"), str(record.streak)),
            Line(say("best-streak"), str(record.best_streak)),
            Line(),
        ]
        if current.is_done:
            lines.append(Line(say("clean-try" if self._is_clean else "finished"), ink=GOOD))
        elif self.fault:
            lines.append(Line(say(self.fault), ink=DANGER))
        elif not current.is_building:
            lines.append(Line(say("clear-with"), ink=LABEL))
        if not (current.is_building or current.is_done):  # more than the previews, because the judge sees them all
            lines.append(Line(" ".join(current.pieces_left(game))))
        marks: Marks = ()
        for part in () if record.hides_outline or game.flash() else current.outline():
            marks += marks_of(part.cells, Block(HINT, KIND_COLOURS[part.kind]))
        if self._hint:
            marks += marks_of(self._hint.cells, Block(HINT, WHITE))
            lines += [Line(say("hold"))] * (self._hint.kind != game.piece.shape.kind)
        return Card(say(self._drill.word), tuple(lines), marks + self._wrong)

    def _judge(self) -> None:
        lock = self.game.lock
        self.fault, self._hint, self._wrong = self.current.judge(self.game), None, ()
        if self.fault:
            self._wrong = marks_of(lock.shape.cells(lock.x, lock.y), Block(GHOST, DANGER))
            self.recorder.signal(UNDO)
            self._spoil()
        elif self.current.is_done:
            self._ended = self.game.ticks
            if self._is_clean:
                self._change(self.record.after_clean_try(max(1, self._ticks())))

    def _ticks(self) -> int:
        return 0 if self._began is None else (self._ended if self.current.is_done else self.game.ticks) - self._began

    def _spoil(self) -> None:
        self._is_clean = False
        self._change(self.record._replace(streak=0))

    def _change(self, record: Record) -> None:
        self.record = record
        keep_record(self.app.journal, self._drill.key, record)
