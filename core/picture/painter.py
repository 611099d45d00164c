"""Keeps a canvas showing the app's current screen."""

from __future__ import annotations

from core.app.screen import Menu
from core.app.stage import Stage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.app.app import App
    from core.app.screen import Screen
    from core.picture.menu_view import MenuView
    from core.picture.stage_view import StageView
    from core.picture.surface import Surface


class Painter:
    def __init__(self, app: App, canvas: Surface, has_logo: bool = False) -> None:
        """Whatever the canvas shows is drawn over, so `has_logo` makes no difference."""
        self._app, self._canvas = app, canvas
        self._screen: Screen | None = None
        self._view: MenuView | StageView | None = None

    def paint(self) -> bool:
        """Do the most urgent few milliseconds of drawing. False once there is nothing left to do."""
        canvas = self._canvas
        if self._app.screen is not self._screen or not self._view:  # a local name would keep the old view alive
            if not self._could_open():
                self._app.host.free_memory()  # the code that made the screen, and what the try left
                self._open(self._app.screen, True)
        elif not canvas.unsent and not self._view.update():
            return False
        if canvas.unsent:
            canvas.flush()
        return True

    def paint_all(self) -> None:
        while self.paint():
            pass

    def close(self) -> None:
        """Let go of the screen and its view. The next `paint` draws everything afresh."""
        self._screen = self._view = None

    def _could_open(self) -> bool:
        try:
            self._open(self._app.screen, False)
        except MemoryError:
            return False
        return True

    def _open(self, screen: Screen, is_short: bool) -> None:
        self.close()
        app, canvas = self._app, self._canvas
        app.host.before_drawing(screen, is_short)
        canvas.clear()
        view: MenuView | StageView
        if isinstance(screen, Menu):
            from core.picture.menu_view import MenuView

            view = MenuView(canvas, screen, app.host.battery(), app)
        else:
            from core.picture.stage_view import StageView

            assert isinstance(screen, Stage)
            view = StageView(canvas, screen, self.close)
        while view.update():
            pass
        self._screen, self._view = screen, view
