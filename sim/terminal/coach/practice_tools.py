"""What the terminal adds to practice: the editor, mirror, paste, redo, a choice of restart, and the way back."""

from __future__ import annotations

import warnings
from functools import partial
from typing import TYPE_CHECKING

from core.app import screens
from core.app.app import App
from core.app.screen import Item, Menu, Screen
from core.app.screens.pause import Pause
from core.app.screens.play import Play
from core.catalog import Setup
from core.controls import REDO
from core.position import Position
from core.words import explain, say
from sim.terminal.shows import ReplayShow
from sim.views.hints import is_practice

if TYPE_CHECKING:
    from sim.coach.board import Board
    from sim.terminal.coach.editor import Editor


class PracticeTools:
    """Acts on the practice that is on screen, paused or being edited. Elsewhere it does nothing."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._editor: Editor | None = None
        self._replay: ReplayShow | None = None  # the one that the practice began in
        self._deals_afresh: bool | None = None  # until the player chooses, only a practice with no given start does

    def notice(self, screen: Screen) -> None:
        """Call this for each screen that is shown."""
        if is_practice(screen):
            screen.again = partial(self._restart, screen)
        elif isinstance(screen, ReplayShow):
            self._replay = screen
        elif isinstance(screen, Menu) and screen.has_logo:
            self._replay = None

    def pause_items(self, play: Play) -> list[Item]:
        def change(step: int) -> str:
            if step:
                self._deals_afresh = not self._is_afresh(play)
            return say("deal-afresh" if self._is_afresh(play) else "deal-same")

        if not is_practice(play):
            return []
        edit = Item(say("edit"), self.edit, about=explain("edit"))
        return [edit, Item(say("restart-deals"), None, change(0), change), *self.way_back(play)]

    def way_back(self, play: Play) -> list[Item]:
        replay = self._replay
        if not (replay and replay.was_practised and is_practice(play)):
            return []

        def go_back() -> None:
            play.finish()
            replay.was_practised = False
            self._app.show(replay)

        return [Item(say("back-to-replay"), go_back)]

    def go_back(self) -> None:
        play = self._practice()
        for item in self.way_back(play) if play else ():
            assert item.choose
            item.choose()

    def edit(self) -> None:
        from sim.terminal.coach.editor import Editor

        if play := self._practice():
            play.keep()
            self._editor = Editor(play, partial(self._play_from, play))
            self._app.show(self._editor)

    def click(self, x: int, y: int, is_drag: bool, erases: bool) -> None:
        if not is_drag:
            self.edit()
        if editor := self._editing():
            editor.click(x, y, is_drag, erases)

    def redo(self) -> None:
        screen = self._app.screen
        if editor := self._editing():
            editor.go_by(1)
        elif is_practice(screen) and screen.game.setup.format >= 3:  # older replays can't hold it
            screen.recorder.signal(REDO)

    def mirror(self) -> None:
        from sim.coach.board import Board

        if editor := self._editing():
            editor.change(editor.board.mirrored())
        elif play := self._practice():
            self._play_from(play, Board.of(play.game).mirrored())

    def paste(self, text: str) -> None:
        """A fumen goes to the editor, where it can be undone."""
        from sim.coach.board import Board
        from sim.files.fumen.games import position_from_fumen
        from sim.files.fumen.pages import BadFumen

        editor = self._editing()
        play, host = editor.play if editor else self._practice(), self._app.host
        if not play:
            return
        try:
            with warnings.catch_warnings(record=True) as remarks:
                warnings.simplefilter("always")
                game = position_from_fumen(text, None, _fresh(play)).new_game(host.make_well)
        except BadFumen as error:
            host.warn(f"can't use what was pasted as a fumen: {error}")
            return
        for remark in remarks:
            host.warn(str(remark.message))
        self.edit()
        if editor := self._editing():
            editor.change(Board.of(game))

    def _editing(self) -> Editor | None:
        return self._editor if self._app.screen is self._editor else None

    def _practice(self) -> Play | None:
        screen = self._app.screen
        screen = screen.play if isinstance(screen, Pause) else screen
        return screen if is_practice(screen) else None

    def _play_from(self, play: Play, board: Board) -> None:
        play.finish()
        start = board.position(_fresh(play))
        self._app.open(screens.practice_game, start.setup, start.snapshot)

    def _is_afresh(self, play: Play) -> bool:
        usual = not play.recorder.origin and play.chosen_seed is None
        return usual if self._deals_afresh is None else self._deals_afresh

    def _restart(self, play: Play) -> None:
        app, setup, is_afresh = self._app, play.game.setup, self._is_afresh(play)
        if not play.recorder.origin:
            app.open(screens.new_game, setup.rules, setup.mode, setup.level, None if is_afresh else setup.seed)
            return
        start = Position(setup, play.recorder.origin)
        if is_afresh:
            from sim.coach.board import Board

            start = Board.of(start.new_game(app.host.make_well))._replace(queue="", held="").position(_fresh(play))
        app.open(screens.practice_game, start.setup, start.snapshot)


def _fresh(play: Play) -> Setup:
    """The same kind of practice, with a new seed and no garbage on its way."""
    old, app = play.game.setup, play.app
    settings = {name: value for name, value in old.settings.items() if name != "hole"}
    return Setup(old.rules, old.mode, old.level, app.host.new_seed(), app.options.handling(), settings)
