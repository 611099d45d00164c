"""Versus on the OLED: the rival's well at a pixel a cell, and a meter of the garbage on its way."""

from __future__ import annotations

from core.picture.layer import Layer, Tile
from core.picture.well_view import WellView

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.game import Game
    from core.picture.canvas import Canvas
    from core.picture.layout import Layout


class RivalView:
    def __init__(self, canvas: Canvas, layout: Layout, game: Game, rival: Game) -> None:
        self._mode = game.mode
        x, floor = (54, 127) if canvas.upright else (110, 40)
        self._well = WellView(canvas, rival, (1, x, floor, rival.rules.height), False)
        canvas.invert(x, floor, rival.rules.width, 1)
        canvas.text("CPU", x - 1, floor - rival.rules.height - 7)
        notch = Tile(canvas, 2, [3] * max(1, layout.cell - 1))
        beside_wall = layout.right + (1 if canvas.upright else 3)
        self._meter = Layer(canvas, notch, layout.cell, beside_wall, layout.floor, layout.rows)
        self._incoming = 0

    def update(self) -> bool:
        incoming = self._mode.incoming
        if incoming == self._incoming:
            return self._well.update_piece() or self._well.update_stack()
        self._incoming = incoming
        for y in range(len(self._meter.rows)):
            self._meter.show_row(y, int(y < incoming))
        self._meter.send()
        return True
