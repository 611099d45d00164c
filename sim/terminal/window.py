"""What the window shows: the terminal's view or a handheld's, and a row of buttons."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Callable, Sequence

from core.app.app import App
from core.app.screen import Menu, Screen
from core.app.screens.link_play import LinkPlay
from core.app.screens.pause import Pause
from core.app.screens.play import Play
from core.app.stage import Stage
from sim.errors import printable
from sim.terminal.handheld_views import LcdView, OledView
from sim.terminal.shows import ReplayShow, Show
from sim.views import colour_view
from sim.views.backdrop import Backdrop
from sim.views.bindings import Bindings
from sim.views.coaching import Coached
from sim.views.effects import Effects
from sim.views.frame import Frame
from sim.views.hints import again_item, hints, is_puzzle, key_names
from sim.views.language import ENGLISH, Language
from sim.views.panels import CLOCK_TICKS
from sim.views.style import Style
from sim.views.text import text_width, wrapped
from sim.views.theme import CARD, LABEL, PAGE, WARNING


class Window:
    """Builds the frames to show. `buttons` maps the id of each button's label to its action."""

    def __init__(self, app: App, options: Namespace, keys: Bindings, buttons: dict[str, Callable[[], None]]) -> None:
        self._app, self._keys, self._buttons = app, keys, buttons
        self._backdrop = Backdrop(options.backdrop) if options.backdrop else None
        self._handheld = LcdView(app) if options.view == "lcd" else OledView(app, options.rotation)
        self._shows_handheld = options.view != "terminal" and (options.view, options.rotation) != (None, None)
        self.hint: Sequence[tuple[int, int]] = ()  # cells to point out in the player's well
        self._effects: list[Effects] = []
        self._drawn: object = None  # everything that the last frame showed, except the clock
        self._scene: object = None  # while this is unchanged, each frame of a game is drawn over the last
        self._frame: Frame | None = None
        self._clock = self._screens_shown = 0

    def switch_view(self) -> None:
        self._shows_handheld = not self._shows_handheld

    def fits(self, size: tuple[int, int], style: Style) -> bool:
        width, height = self._least_size(style)
        return size[0] >= width and size[1] >= height

    def forget(self) -> None:
        self._drawn = self._scene = None

    def new_frame(
        self, size: tuple[int, int], style: Style, warning: str, language: Language = ENGLISH
    ) -> Frame | None:
        """Build the next frame, or return None if nothing has changed: building is most of the loop's work."""
        screen = self._app.screen
        status = screen.status(language) if isinstance(screen, Show) else ""
        content = self._handheld.picture(size, style) if self._shows_handheld else self._screen_state(language)
        game = screen.game if isinstance(screen, Stage) else None
        scene = (size, style, language, warning, screen, game, self._shows_handheld)
        buttons = [word for word in self._buttons if self._can_do(word, screen)]
        state = (scene, status, buttons, content)
        clock = game.ticks // CLOCK_TICKS if game and not self._shows_handheld else 0
        clock_moved, self._clock = clock != self._clock, clock
        if self._frame and state == self._drawn:
            self._frame = self._frame.later() if clock_moved else self._frame
            return self._frame if clock_moved else None
        goes_on = game and not self._shows_handheld and scene == self._scene
        self._drawn, self._scene = state, scene
        self._frame = frame = self._frame.follow() if self._frame and goes_on else Frame(*size, style, language)
        if not self.fits(size, style):
            lines = (*wrapped(language.say("too-small"), size[0]), language.say("needs-size", *self._least_size(style)))
            for y, text in enumerate(lines, max(0, (size[1] - len(lines)) // 2)):
                frame.centre(y, text)
            return frame
        if self._shows_handheld:
            self._handheld.draw(frame, hints(screen, self._keys, language, brief=True))
        else:
            colour_view.draw_screen(frame, screen, self._keys, self._backdrop, self._effects)
        if warning:
            _draw_warning(
                frame, language.say("warning", language.message(printable(warning))), whole=isinstance(screen, Menu)
            )
        if frame.needs("buttons", status, buttons):
            self._draw_buttons(frame, status, buttons)
        return frame

    def _least_size(self, style: Style) -> tuple[int, int]:
        return self._handheld.least_size(style) if self._shows_handheld else colour_view.LEAST_SIZE

    def _screen_state(self, language: Language = ENGLISH) -> object:
        screen = self._app.screen
        if not isinstance(screen, Stage):
            return screen.version if isinstance(screen, Menu) else None
        games = [game for game in (screen.game, screen.game.mode.rival) if game]
        if games != [each.game for each in self._effects] or self._screens_shown != self._app.screens_shown:
            self._effects, self._screens_shown = list(map(Effects, games)), self._app.screens_shown  # as after a seek
        for each in self._effects:
            each.watch()
        self._effects[0].hint = self.hint
        pieces = [(game.version, game.piece.shape, game.piece.x, game.piece.y) for game in games]
        card = screen.card(language) if isinstance(screen, Coached) else None
        return pieces, [each.phase() for each in self._effects], self.hint, screen.message, screen.countdown, card

    def _can_do(self, button: str, screen: Screen) -> bool:
        is_watched = isinstance(screen, Show)
        is_paused = isinstance(screen, Pause) or (isinstance(screen, Show) and screen.paused)
        if button == "button-start":
            return is_paused or (isinstance(screen, Menu) and screen.has_logo)
        if button == "button-pause":
            return (is_watched and not is_paused) or (
                isinstance(screen, Play) and not (screen.game.over or is_puzzle(screen))
            )
        if button == "button-restart":
            is_played = isinstance(screen, Play | Pause) and not isinstance(screen, LinkPlay)
            return (
                is_played or isinstance(screen, ReplayShow) or (isinstance(screen, Menu) and bool(again_item(screen)))
            )
        return button != "button-view" or self._shows_handheld

    def _draw_buttons(self, frame: Frame, status: str, words: list[str]) -> None:
        y, view_key = frame.height - 1, key_names(self._keys, "view", 1)
        labels = [f"[ {frame.language.say(word, view_key)} ]" for word in words]
        x = max(0, (frame.width - sum(text_width(label) + 2 for label in labels) - text_width(status)) // 2 + 1)
        frame.put(0, y, " " * frame.width, paper=CARD)
        frame.forget_clicks(y)
        for word, label in zip(words, labels, strict=True):
            frame.put(x, y, label, LABEL)
            frame.on_click(x, y, text_width(label), self._buttons[word])
            x += text_width(label) + 2
        frame.put(x, y, status)


def _draw_warning(frame: Frame, text: str, whole: bool) -> None:
    """Show a warning's first line. If `whole`, add its last two, which name the cause."""
    first, *rest = wrapped(text, frame.width)
    lines = [first, *rest[-2:]] if whole else [first]
    for y, line in enumerate(lines, frame.height - 1 - len(lines)):
        frame.put(0, y, line.ljust(frame.width), WARNING, PAGE)
