"""Keeps a canvas showing the app's current screen."""

from __future__ import annotations

from core.app.screen import Menu
from core.app.stage import Stage
from core.loader import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.app.app import App
    from core.app.screen import Screen
    from core.picture.frame import Geometry
    from core.picture.menu_view import MenuView
    from core.picture.plain_menu import PlainMenuView
    from core.picture.stage_view import StageView
    from core.picture.surface import Surface


class Painter:
    """Makes a view for each new screen, and runs its drawing in short passes."""

    def __init__(self, app: App, canvas: Surface, has_logo: bool = False) -> None:
        """`has_logo` is ignored, and is kept for older programs."""
        self._app, self._canvas = app, canvas
        self._screen: Screen | None = None
        self._view: PlainMenuView | MenuView | StageView | None = None

    def paint(self) -> bool:
        """Do the most urgent few milliseconds of drawing. False once there is nothing left to do."""
        canvas = self._canvas
        if self._app.screen is not self._screen or not self._view:  # a local name would keep the old view alive
            if not self._could_open():
                self._app.host.free_memory()  # frees the code that made the screen, and the failed try's garbage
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
            self._open(self._app.screen)
        except MemoryError:
            return False
        return True

    def _open(self, screen: Screen, is_second_try: bool = False) -> None:
        self.close()
        app, canvas = self._app, self._canvas
        canvas.clear()
        view: PlainMenuView | MenuView | StageView
        if isinstance(screen, Menu) and screen.is_plain and canvas.upright:
            from core.picture.plain_menu import PlainMenuView

            view = PlainMenuView(canvas, screen, app.host.battery())
        elif isinstance(screen, Menu):
            from core.picture.menu_view import MenuView

            view = MenuView(canvas, screen, app.host.battery(), app)
        else:
            assert isinstance(screen, Stage)
            app.host.before_loading()
            if not is_second_try:  # the largest module first, while there is most room; or else after the layout's
                load("core.picture.stage_view", "__name__")
            layout = self._draw_frame(screen)
            app.host.frame_drawn(screen)
            from core.picture.stage_view import StageView

            view = StageView(canvas, screen, self.close, layout)
        while view.update():
            pass
        self._screen, self._view = screen, view

    def _draw_frame(self, stage: Stage) -> Geometry:
        """As a method of its own, this lets go of the layout's code before the view's is loaded."""
        from core.picture.frame import draw_frame

        return draw_frame(self._canvas, stage.game)
