"""A game on the OLED. Each update does one thing, and the piece always comes first."""

from __future__ import annotations

from core.game import NOTHING_HELD
from core.picture.gauge import Gauge
from core.picture.layer import Layer
from core.picture.layout import lay_out
from core.picture.logo import large_text
from core.picture.well_view import WellView, solid_tile

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.app.stage import Stage
    from core.picture.canvas import Canvas

_STALE = -1


class StageView:
    def __init__(self, canvas: Canvas, stage: Stage) -> None:
        self._canvas, self._stage = canvas, stage
        game = self._game = stage.game
        if game.mode.rival:  # first, while a board's heap has room to compile it
            from core.picture.rival_view import RivalView
        layout = self._layout = lay_out(canvas, game)
        options = stage.app.options
        place = (layout.cell, layout.left, layout.floor, layout.rows)
        self._well = WellView(canvas, game, place, game.rules.ghost and bool(options.ghost))
        self._gauges = [
            Gauge(canvas, name, places, layout.zero_padded) for name, places in zip(game.mode.gauges, layout.digits)
        ]
        self._clock = self._gauges[game.mode.gauges.index("TIME")] if "TIME" in game.mode.gauges else None
        self._version = _STALE
        tile = solid_tile(canvas, layout.slot_cell)
        slots = layout.slots[: game.rules.hold + options.previews]
        self._slots = [Layer(canvas, tile, layout.slot_cell, x, y, 4) for x, y in slots]
        self._slot_shapes = [NOTHING_HELD] * len(slots)
        self._message = ""
        self._ended = False
        self._countdown = 0
        self._rival = None
        self._draw_frame()
        if game.mode.rival:
            self._rival = RivalView(canvas, layout, game, game.mode.rival)

    def update(self) -> bool:
        """False if the picture was up to date."""
        if self._well.update_piece():
            self._version = _STALE  # a soft drop scores
            return True
        game = self._game
        if self._version != game.version:  # looking at all this in every tick would take 3% of the core
            if self._well.update_stack() or self._update_slots():
                return True
            for gauge in self._gauges:
                if gauge.show(game.mode.read(gauge.name)):
                    return True
            self._version = game.version
        if self._clock and self._clock.show(game.mode.read("TIME")):
            return True
        return self._update_words() or (self._rival is not None and self._rival.update())

    def _draw_frame(self) -> None:
        canvas, layout = self._canvas, self._layout
        for text, x, y in layout.labels:
            canvas.text(text, x, y)
        if not layout.left:  # no room for walls: dots mark out the well
            dot = canvas.sprite(1, [1])
            for y in range(layout.top + layout.cell - 1, layout.floor, 2 * layout.cell):
                for x in range(layout.cell - 1, layout.right, 2 * layout.cell):
                    canvas.stamp(dot, x, y)
            canvas.invert(0, layout.floor - 1, layout.right, 1)
            return
        gap = int(layout.cell <= 3 or layout.left > 1)  # between the walls and the cells
        left, right = layout.left - 1 - gap, layout.right + gap
        top, floor = layout.floor - self._game.rules.height * layout.cell, layout.floor - (layout.cell > 3)
        canvas.invert(left, top, 1, floor - top)
        canvas.invert(right, top, 1, floor - top)
        canvas.invert(left, floor, right - left + 1, 1)

    def _update_slots(self) -> bool:
        game, shown = self._game, self._slot_shapes
        first_preview = game.rules.hold
        for slot in range(len(shown)):
            index = game.queue[slot - first_preview] if slot >= first_preview else game.held
            if index != shown[slot]:
                shown[slot] = index
                shape = game.rules.shapes[index]
                lift = (4 - shape.height) // 2 if game.rules.previews == 1 else 0
                self._slots[slot].show_shape(shape, (4 - shape.width) // 2, lift)
                return True
        return False

    def _update_words(self) -> bool:
        stage = self._stage
        if stage.countdown != self._countdown:
            self._invert_countdown()
            self._countdown = stage.countdown
            self._invert_countdown()
        elif stage.message != self._message:
            # One pass takes the old words away and the next brings the new: each is 3 ms.
            self._invert_message(self._message or stage.message)
            self._message = "" if self._message else stage.message
        elif self._game.over and not self._ended:
            from core.picture.lettering import draw_ending

            self._ended = True
            draw_ending(self._canvas, self._layout, stage.ending())
        else:
            return False
        return True

    def _invert_message(self, message: str) -> None:
        if self._layout.message:
            x, y, width = self._layout.message
            self._canvas.text(message, x + (width - self._canvas.text_width(message)) // 2, y)

    def _invert_countdown(self) -> None:
        layout = self._layout
        if self._countdown:
            scale = min(4, layout.cell)
            x = (layout.left + layout.right - 3 * scale) // 2
            large_text(self._canvas, str(self._countdown), x, layout.top + 6 * layout.cell, scale)
