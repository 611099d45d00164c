"""The rival's well in small, and a meter of the garbage on its way."""

from __future__ import annotations

from core.picture.surface import ALARM, FAINT, GONE, WALL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.game import Game
    from core.picture.frame import Geometry
    from core.picture.surface import Surface


class RivalView:
    """Draws the rival's stack and the garbage meter, and then only what changes."""

    def __init__(self, canvas: Surface, layout: Geometry, game: Game, rival: Game, name: str = "CPU") -> None:
        self._canvas, self._mode = canvas, game.mode
        place, unit = layout.rival, canvas.unit
        width, name = rival.well.width * place.cell, name.upper()
        self._well = canvas.well_view(rival, place, False)
        canvas.box(place.left, place.floor, width, unit, WALL)
        while canvas.text_width(name) > width + 2 * unit:
            name = name[:-1]
        x = min(place.left, canvas.width - canvas.text_width(name))
        canvas.text(name, x, place.floor - place.rows * place.cell - 7 * unit, FAINT)
        self._meter_x, self._floor, self._cell, self._rows = layout.meter, layout.floor, layout.cell, layout.rows
        self._notches = 0

    def update(self) -> bool:
        notches, wanted = self._notches, self._mode.incoming
        if wanted == notches or wanted > notches == self._rows:
            return self._well.update_piece() or self._well.update_stack()
        rising = wanted > notches
        self._notches += 1 if rising else -1
        y = self._floor - self._cell * (notches + rising)
        self._canvas.box(
            self._meter_x, y, 2 * self._canvas.unit, self._cell - 1 or 1, ALARM if rising else ALARM + GONE
        )
        return True
