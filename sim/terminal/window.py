"""What the window shows: one of the two views, and a row of buttons."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Callable

from core.app.app import App
from core.app.screen import Menu
from core.app.stage import Stage
from sim.board.simulator import UPRIGHT, Simulator
from sim.errors import printable
from sim.terminal.shows import Show
from sim.views import colour_view, oled_view
from sim.views.backdrop import Backdrop
from sim.views.bindings import Bindings
from sim.views.frame import Frame
from sim.views.hints import LABEL, hints
from sim.views.style import Style

_WARNING = 0xF09010
_CLOCK_TICKS = 6


class Window:
    def __init__(self, app: App, options: Namespace, keys: Bindings, buttons: dict[str, Callable[[], None]]) -> None:
        self._app, self._keys, self._buttons = app, keys, buttons
        self._backdrop = Backdrop(options.backdrop) if options.backdrop else None
        self._rotation = options.rotation
        self._shows_oled = options.view == "oled" or (options.view is None and options.rotation is not None)
        self._simulator: Simulator | None = None
        self._drawn: object = None  # all that the frame shows, but for the clock
        self._frame: Frame | None = None
        self._clock = 0

    def switch_view(self) -> None:
        self._shows_oled = not self._shows_oled

    def fits(self, size: tuple[int, int], style: Style) -> bool:
        width, height = self._least_size(style)
        return size[0] >= width and size[1] >= height

    def forget(self) -> None:
        self._drawn = None

    def new_frame(self, size: tuple[int, int], style: Style, warning: str) -> Frame | None:
        """None if it would be the same as the last: building one is most of the work that we do."""
        frame = Frame(*size, style)
        screen = self._app.screen
        status = screen.status() if isinstance(screen, Show) else ""
        pixels = self._pixels(frame) if self._shows_oled else None
        state = (size, warning, status, screen, pixels or self._screen_state())
        clock = screen.game.ticks // _CLOCK_TICKS if isinstance(screen, Stage) and not pixels else 0
        clock_moved, self._clock = clock != self._clock, clock
        if self._frame and state == self._drawn:
            return self._frame.later() if clock_moved else None
        self._drawn, self._frame = state, frame
        if not self.fits(size, style):
            lines = ("Paused:", "window too small", "needs {}x{}".format(*self._least_size(style)))
            for line, text in enumerate(lines):
                frame.centre(max(0, size[1] // 2 - 1) + line, text)
            return frame
        if pixels:
            oled_view.draw_oled(frame, pixels)
            self._draw_hints(frame, pixels)
        else:
            colour_view.draw_screen(frame, screen, self._keys, self._backdrop)
        if warning:
            frame.put(
                0, frame.height - 2, f"Warning: {printable(warning)}".encode("ascii", "replace").decode(), _WARNING
            )
        self._draw_buttons(frame, status)
        return frame

    def _least_size(self, style: Style) -> tuple[int, int]:
        return oled_view.least_size(style) if self._shows_oled else colour_view.LEAST_SIZE

    def _pixels(self, frame: Frame) -> oled_view.Pixels:
        rotation = self._rotation if self._rotation is not None else UPRIGHT if oled_view.fits_upright(frame) else 0
        if not self._simulator or self._simulator.rotation != rotation:
            self._simulator = Simulator(self._app, rotation)
        return self._simulator.pixels()

    def _screen_state(self) -> object:
        screen = self._app.screen
        if not isinstance(screen, Stage):
            return screen.version if isinstance(screen, Menu) else None
        games = [game for game in (screen.game, screen.game.mode.rival) if game]
        pieces = [(game.version, game.piece.shape, game.piece.x, game.piece.y) for game in games]
        return pieces, screen.message, screen.countdown

    def _draw_hints(self, frame: Frame, pixels: oled_view.Pixels) -> None:
        """Beside an upright picture, or under a sideways one in Braille, if there is room."""
        words = [f"{names} {meaning}" for names, meaning in hints(self._app.screen, self._keys)]
        upright = len(pixels) > len(pixels[0])
        if upright and oled_view.fits_upright(frame):
            x = frame.width // 2 + (34 if frame.height > 64 else 18)
            for line, text in enumerate(words):
                frame.put(x, (frame.height - len(words)) // 2 + line, text, LABEL)
        elif frame.height >= (39 if frame.width >= 128 and frame.height > 32 else 22):
            frame.centre(frame.height - 3, "   ".join(words[:5]), LABEL)
            frame.centre(frame.height - 2, "   ".join(words[5:]), LABEL)

    def _draw_buttons(self, frame: Frame, status: str) -> None:
        y = frame.height - 1
        labels = [label for label in self._buttons if not (status and label == "Restart")]
        x = (frame.width - sum(len(label) + 6 for label in labels) - len(status)) // 2 + 1
        for label in labels:
            frame.put(x, y, f"[ {label} ]")
            frame.on_click(x, y, len(label) + 4, self._buttons[label])
            x += len(label) + 6
        frame.put(x, y, status, LABEL)
