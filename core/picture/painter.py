"""Keeps a canvas showing the app's current screen."""

from __future__ import annotations

from core.app.screen import Menu
from core.picture.logo import draw_logo
from core.picture.menu_view import MenuView

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.app.app import App
    from core.app.screen import Screen
    from core.picture.canvas import Canvas
    from core.picture.stage_view import StageView


class Painter:
    def __init__(self, app: App, canvas: Canvas, has_logo: bool = False) -> None:
        """`has_logo` says that the canvas shows the logo alone, which then saves the first title 40 ms."""
        self._app, self._canvas, self._has_logo = app, canvas, has_logo
        self._screen: Screen | None = None
        self._view: MenuView | StageView | None = None

    def paint(self) -> bool:
        """Do the most urgent few milliseconds of drawing. False once there is nothing left to do."""
        canvas = self._canvas
        if self._app.screen is not self._screen or not self._view:
            self._open(self._app.screen)
        elif not canvas.unsent and not self._view.update():
            return False
        canvas.flush()
        return True

    def close(self) -> None:
        self._screen = self._view = None

    def paint_all(self) -> None:
        while self.paint():
            pass

    def _open(self, screen: Screen) -> None:
        self._screen, self._view = screen, None
        canvas = self._canvas
        wants_logo = isinstance(screen, Menu) and screen.has_logo
        if not (wants_logo and self._has_logo):
            canvas.clear()
            if wants_logo:
                draw_logo(canvas)
        self._has_logo = False
        if isinstance(screen, Menu):
            self._view = MenuView(canvas, screen, self._app.host.battery())
        else:
            from core.picture.stage_view import StageView

            self._view = StageView(canvas, screen)  # type: ignore[arg-type]
        send, canvas.send = canvas.send, lambda *_: None  # the whole screen is about to be sent anyway
        while self._view.update():
            pass
        canvas.send = send
