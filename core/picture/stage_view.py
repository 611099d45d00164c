"""A game on the OLED. Each update does one thing, and the piece always comes first."""

from __future__ import annotations

from core.game import NOTHING_HELD
from core.picture.gauge import Gauge
from core.picture.layer import Layer, Tile
from core.picture.layout import Layout
from core.picture.logo import large_text
from core.picture.well_view import WellView, solid_tile

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.app.stage import Stage
    from core.picture.canvas import Canvas


class StageView:
    def __init__(self, canvas: Canvas, stage: Stage) -> None:
        self._canvas, self._stage = canvas, stage
        game = self._game = stage.game
        layout = self._layout = Layout(canvas, game)
        options = stage.app.options
        place = (layout.cell, layout.left, layout.floor, layout.rows)
        self._well = WellView(canvas, game, place, game.rules.ghost and bool(options.ghost))
        self._gauges = [
            Gauge(canvas, name, places, layout.zero_padded) for name, places in zip(game.mode.gauges, layout.digits)
        ]
        tile = solid_tile(canvas, layout.slot_cell)
        slots = layout.slots[: game.rules.hold + options.previews]
        self._slots = [Layer(canvas, tile, layout.slot_cell, x, y, 4) for x, y in slots]
        self._slot_shapes = [NOTHING_HELD] * len(slots)
        self._message = self._ending = ""
        self._countdown = self._incoming = 0
        self._rival: WellView | None = None
        self._draw_frame()
        if game.mode.rival:
            x, y = layout.rival
            self._rival = WellView(canvas, game.mode.rival, (1, x, y, game.rules.height), False)
            notch = Tile(canvas, 2, [3] * max(1, layout.cell - 1))
            self._meter = Layer(canvas, notch, layout.cell, layout.right + 1, layout.floor, layout.rows)
            canvas.invert(x, y, game.rules.width, 1)
            canvas.text("CPU", x - 1, y - game.rules.height - 7)

    def update(self) -> bool:
        """False if the picture was up to date."""
        well, mode = self._well, self._game.mode
        if well.update_piece() or well.update_stack() or self._update_slots():
            return True
        for gauge in self._gauges:
            if gauge.show(mode.read(gauge.name)):
                return True
        rival = self._rival
        if rival and (self._update_meter() or rival.update_piece() or rival.update_stack()):
            return True
        return self._update_words()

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

    def _update_meter(self) -> bool:
        incoming = self._game.mode.incoming
        if incoming == self._incoming:
            return False
        self._incoming = incoming
        for y in range(self._meter.height):
            self._meter.show_row(y, int(y < incoming))
        self._meter.send()
        return True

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
        elif self._game.over and not self._ending:
            self._ending = stage.ending()
            self._draw_ending()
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

    def _draw_ending(self) -> None:
        canvas, layout = self._canvas, self._layout
        width = canvas.text_width(self._ending)
        x, y = (layout.left + layout.right - width) // 2, (layout.top + layout.floor) // 2 - 6
        canvas.invert(x - 5, y - 5, width + 10, 15, erase=True)
        canvas.invert(x - 3, y - 3, width + 6, 11)
        canvas.text(self._ending, x, y)
