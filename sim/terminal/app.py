"""The terminal's version of the app."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Concatenate, NamedTuple, ParamSpec

from core.app import buttons, screens
from core.app.app import App
from core.app.host import Host
from core.app.screen import Menu, Screen
from core.app.screens.match import MatchPlay
from sim.errors import UserError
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
            super().open(maker, *arguments, **keywords)

    def show(self, screen: Screen) -> None:
        if isinstance(screen, MatchPlay):
            self._match = screen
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
