"""A game on a display. Each update does one thing, and the piece always comes first."""

from __future__ import annotations

from core.gauges import TIME
from core.picture.surface import ACCENT, GONE, ON_ACCENT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from core.app.stage import Stage
    from core.picture.frame import Geometry
    from core.picture.rival_view import RivalView
    from core.picture.surface import Prerenderer, Surface

_STALE = -1


class StageView:
    """Draws a game's well, slots, gauges, messages and rival, and then only what changes."""

    def __init__(
        self, canvas: Surface, stage: Stage, replace: Callable[[], None] | None = None, layout: Geometry | None = None
    ) -> None:
        """`replace` asks for a new view, when the stage changes its game or an ended game goes on.

        `layout` is what `draw_frame` returned, if the frame has been drawn already.
        """
        from core.picture.gauge import Gauge
        from core.picture.slots import Slots

        self._canvas, self._stage, self._replace = canvas, stage, replace
        game = self._game = stage.game
        if not layout:
            from core.picture.frame import draw_frame

            layout = draw_frame(canvas, game)
        self._middle = layout.middle
        options, gauges = stage.app.options, layout.gauges
        ghost = game.rules.ghost and bool(options.ghost)
        self._well = canvas.well_view(game, layout.well, ghost)
        self._gauges = [
            Gauge(canvas, name, places, layout.zero_padded, layout.digit_scale)
            for name, places in zip(gauges, layout.digits)
        ]
        self._clock = self._gauges[gauges.index(TIME)] if TIME in gauges else None
        self._slots = Slots(canvas, self._well, game, layout, options.previews)
        self._message_x, self._message_y, self._message_width = layout.message
        self._count_x, self._count_y, self._count_scale = layout.countdown
        self._version, self._message, self._countdown, self._ended = _STALE, "", 0, False
        self._rival: RivalView | None = None
        if game.mode.rival:
            from core.picture.rival_view import RivalView

            self._rival = RivalView(canvas, layout, game, game.mode.rival, stage.rival_name)
        self._prerenderer: Prerenderer | None = None
        self._make_prerenderer = canvas.make_prerenderer if stage.steered else None

    def update(self) -> bool:
        """False if the picture was up to date. This runs in every tick, so it makes few calls to find that out."""
        if self._well.update_piece():
            self._version = _STALE  # a soft drop scores
            return True
        stage, prerenderer = self._stage, self._prerenderer
        game = stage.game
        if (
            ((game.version != self._version or game is not self._game) and self._update_game())
            or (self._clock and self._clock.show(game.mode.read(TIME)))
            or (stage.message != self._message and self._update_message())
            or (stage.countdown != self._countdown and self._update_countdown())
            or (self._rival and self._rival.update())
        ):
            if prerenderer:
                prerenderer.is_stale = True
            return True
        if prerenderer:
            return prerenderer.left_to_do > 0 and prerenderer.prepare()
        if self._make_prerenderer and not self._canvas.unsent:  # its code is loaded once the screen shows
            self._prerenderer = self._make_prerenderer(game, self._well)
            return True
        return False

    def _update_game(self) -> bool:
        game = self._game
        if self._replace and (game is not self._stage.game or (self._ended and not game.over)):
            self._replace()
            return True
        if self._well.update_stack(game.mode.hides_stack and not game.over):
            return True
        if self._slots.version != game.version and self._slots.update():
            return True
        for gauge in self._gauges:
            if gauge.show(game.mode.read(gauge.name)):
                return True
        if game.over and not self._ended:
            self._ended = True
            self._draw_banner(self._stage.ending().upper())
            return True
        self._version = game.version
        return False

    def _draw_banner(self, words: str) -> None:
        """Words across the well, such as GAME OVER."""
        canvas, unit = self._canvas, self._canvas.unit
        width = min(canvas.text_width(words), canvas.width - 10 * unit)
        x = min(max((self._middle[0] - width) // 2, 5 * unit), canvas.width - width - 5 * unit)
        y = self._middle[1] // 2 - 6 * unit
        canvas.blank(x - 5 * unit, y - 5 * unit, width + 10 * unit, 15 * unit)
        canvas.box(x - 3 * unit, y - 3 * unit, width + 6 * unit, 11 * unit, ACCENT)
        canvas.text(words, x, y, ON_ACCENT)

    def _update_message(self) -> bool:
        """One pass takes the old words away and the next brings the new."""
        canvas = self._canvas
        message, ink = self._message or self._stage.message, ACCENT + GONE if self._message else ACCENT
        self._message = "" if self._message else message
        spare = self._message_width - canvas.text_width(message)
        stacked = spare < 0 and canvas.is_squarish
        canvas.text(message, self._message_x + max(0, spare // 2), self._message_y, ink, 1, stacked)
        return True

    def _update_countdown(self) -> bool:
        """As with a message, one pass takes a digit away and the next brings another."""
        digit = self._countdown or self._stage.countdown
        ink = ACCENT + GONE if self._countdown else ACCENT
        self._canvas.text(str(digit), self._count_x, self._count_y, ink, self._count_scale)
        self._countdown = 0 if self._countdown else digit
        if not self._stage.countdown:
            self._well.uncover()
            self._version = _STALE
        return True
