"""The held piece and the previews, beside the well."""

from __future__ import annotations

from core.game import NOTHING_HELD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from core.game import Game
    from core.picture.frame import Geometry
    from core.picture.surface import AnyWellView, Surface


class Slots:
    """Remembers which shape each slot shows, and redraws those that change. The hold, if any, is the first."""

    def __init__(self, canvas: Surface, well: AnyWellView, game: Game, layout: Geometry, previews: int) -> None:
        self._canvas, self._well, self._game, self._cell = canvas, well, game, layout.slot_cell
        # The layout's records aren't kept, because each kind of record would keep 200 bytes.
        slots = layout.slots[: game.rules.hold + previews]
        self._xs, self._floors = [slot.x for slot in slots], [slot.y for slot in slots]
        self._shown = [NOTHING_HELD] * len(slots)
        self._dealt = 0
        self.version = -1  # the game's, when all the slots were last up to date

    def update(self) -> bool:
        """Redraw one slot; or all, on a canvas that then sends them together. False if none had changed."""
        game, shown, canvas = self._game, self._shown, self._canvas
        hold, last = game.rules.hold, len(shown) - 1
        filled = hold + game.mode.previews()
        # Where colours are dealt at random, the same shape may come again in another colour.
        dealt = game.pieces + game.piece.in_play if game.rules.colours else 0
        changed = canvas.upright and last > hold and shown[hold] != game.queue[0] == shown[hold + 1]
        if changed:  # moving the previews up takes half the time of drawing them again
            floors = self._floors
            canvas.scroll_up(self._xs[hold], floors[hold], floors[last], floors[last] - floors[last - 1])  # type: ignore[attr-defined]
            for slot in range(hold, last):
                shown[slot] = shown[slot + 1]
        for slot in range(last + 1):
            index = NOTHING_HELD if slot >= filled else game.queue[slot - hold] if slot >= hold else game.held
            if index != shown[slot] or dealt != self._dealt:
                self._draw(slot, True)
                shown[slot] = index
                self._draw(slot, False)
                changed = True
                if not canvas.unsent and dealt == self._dealt:
                    return True
        self._dealt, self.version = dealt, game.version
        return changed

    def _draw(self, slot: int, gone: bool) -> None:
        index = self._shown[slot]
        if index != NOTHING_HELD:
            game, cell = self._game, self._cell
            rules = game.rules
            shape = rules.shapes[index]
            x = self._xs[slot] + ((4 - shape.width) * cell >> 1)
            floor = self._floors[slot] - ((4 - shape.height) * cell >> 1 if rules.previews == 1 else 0)
            self._well.draw_preview(shape, x, floor, cell, slot - rules.hold + game.piece.in_play, gone)
