"""The terminal's version of the app."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from typing import TYPE_CHECKING, Any, Concatenate, NamedTuple, ParamSpec

from core.app import buttons, screens
from core.app.app import App
from core.app.host import Host
from core.app.screen import Item, Menu, Screen
from core.app.screens.match import MatchPlay
from core.app.screens.pause import Pause
from core.app.screens.play import Play
from core.words import explain, say
from sim.desktop_host import DesktopHost
from sim.errors import UserError
from sim.terminal import kept_games
from sim.terminal.coach.practice_tools import PracticeTools
from sim.terminal.shows import ReplayShow
from sim.views.hints import again_item

if TYPE_CHECKING:
    from core.link.connection import Connection
    from core.replay.encoding import Replay

P = ParamSpec("P")


class _Lobby(NamedTuple):
    """A linked series of matches, to return to after a replay."""

    line: Connection
    show_lobby: Callable[[], None]


class TerminalApp(App):
    """The app, with the terminal's replay viewer for every replay, and the restart key for a rematch."""

    _match: MatchPlay | None = None  # the latest match
    _waiting: _Lobby | None = None  # set while its last match is watched, or practised from

    def __init__(self, host: Host) -> None:
        self.practice_tools = PracticeTools(self)
        self.until_the_title = ExitStack()  # closed when that shows again
        super().__init__(host)

    def open(self, maker: Callable[Concatenate[App, P], Screen], *arguments: P.args, **keywords: P.kwargs) -> None:
        given: tuple[Any, ...] = arguments
        if maker is screens.replay_viewer:
            self._watch(*given)
        elif maker is screens.link_replay_viewer:
            replay, show_lobby, line = given
            if self._watch(replay, self.show_title):
                self._waiting = _Lobby(line, show_lobby)
        elif maker is screens.title_menu and self._waiting:
            lobby, self._waiting = self._waiting, None
            lobby.show_lobby()
        else:
            if maker is screens.title_menu:
                self.until_the_title.close()
            elif maker is screens.link_lobby and isinstance(self.host, DesktopHost):
                self.host.rival = "friend"
            super().open(maker, *arguments, **keywords)
            if maker is screens.options_menu:
                self.then(self._add_handling)
            elif maker is screens.continue_menu and not arguments:
                self.then(partial(kept_games.improve_list, self))

    def title_items(self) -> list[Item]:
        def show_drills() -> None:
            from sim.terminal.coach.drill_play import drills_menu

            self.show(drills_menu(self))

        def show_friend() -> None:
            from sim.terminal.friend_menus import friend_menu

            self.show(friend_menu(self))

        shows = {"drills": show_drills, "friend": show_friend}
        return [Item(say(word), show, about=explain(word)) for word, show in shows.items()]

    def show(self, screen: Screen) -> None:
        if isinstance(screen, MatchPlay):
            self._match = screen
        elif isinstance(screen, Pause) and not isinstance(self.screen, Menu):
            kept_games.note_date(self.journal, screen.play.ticket)
        self.practice_tools.notice(screen)
        super().show(screen)

    def press(self, button: int) -> None:
        menu = self.screen
        if button == buttons.RESTART and isinstance(menu, Menu) and (again := again_item(menu)):
            menu.cursor = menu.items.index(again)
            menu.press(buttons.CHOOSE)
        else:
            super().press(button)

    def tick(self) -> None:
        if self._waiting:
            self._waiting.line.tick()
        super().tick()

    def close(self) -> None:
        """Save before quitting. A match can't be saved for later, so it is ended, which keeps its replay."""
        if self._match:
            self._match.finish()
        self.keep()
        if isinstance(self.screen, Play):
            kept_games.note_date(self.journal, self.screen.ticket)
        self.journal.store.claim(None)
        self.until_the_title.close()

    def _add_handling(self, menu: Screen) -> None:
        from sim.terminal.handling import add_handling

        assert isinstance(menu, Menu)
        add_handling(self, menu)

    def _watch(self, replay: Replay, leave: Callable[[], None]) -> bool:
        viewer: Callable[..., ReplayShow] = ReplayShow
        if replay.setup.mode == "puzzle":
            from sim.terminal.coach.solution_show import SolutionShow

            viewer = SolutionShow
        try:
            self.show(viewer(self, replay, leave=leave))
        except UserError as error:
            self.host.warn(str(error))
            return False
        return True
