"""A game on a display. Each update does one thing, and the piece always comes first."""

from __future__ import annotations

from core.game import NOTHING_HELD
from core.gauges import TIME
from core.loader import load
from core.picture.gauge import Gauge
from core.picture.surface import ACCENT, GONE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from core.app.stage import Stage
    from core.picture.layout import Layout
    from core.picture.rehearsal import Rehearsal
    from core.picture.rival_view import RivalView
    from core.picture.surface import Surface
    from core.picture.well_view import WellView

_STALE = -1


class StageView:
    def __init__(self, canvas: Surface, stage: Stage, replace: Callable[[], None] | None = None) -> None:
        """`replace` asks for a new view, when the stage changes its game or an ended game goes on."""
        self._canvas, self._stage, self._replace = canvas, stage, replace
        game = self._game = stage.game
        layout: Layout = load("core.picture.layout", "lay_out")(canvas, game)
        layout.draw(canvas)
        options, gauges = stage.app.options, layout.gauges
        ghost = game.rules.ghost and bool(options.ghost)
        self._well: WellView = load(canvas.package + ".well_view", "WellView")(canvas, game, layout.place(), ghost)
        self._gauges = [
            Gauge(canvas, name, places, layout.zero_padded, layout.digit_scale)
            for name, places in zip(gauges, layout.digits)
        ]
        self._clock = self._gauges[gauges.index(TIME)] if TIME in gauges else None
        self._slots, self._slot_cell = layout.slots[: game.rules.hold + options.previews], layout.slot_cell
        self._slot_shapes = [NOTHING_HELD] * len(self._slots)
        self._slot_pieces = [0] * len(self._slots)
        self._area, self._message_span = layout.area(), layout.message
        self._version, self._message, self._countdown, self._ended = _STALE, "", 0, False
        self._rival: RivalView | None = None
        if game.mode.rival:
            self._rival = load("core.picture.rival_view", "RivalView")(
                canvas, layout, game, game.mode.rival, stage.rival_name
            )
        self._rehearsal: Rehearsal | None = None
        if stage.steered and canvas.new_tape:
            self._rehearsal = load("core.picture.rehearsal", "Rehearsal")(canvas, game, self._well, canvas.new_tape)
            self._well.rehearsal = self._rehearsal

    def update(self) -> bool:
        """False if the picture was up to date. This runs in every tick, so it makes few calls to find that out."""
        if self._well.update_piece():
            self._version = _STALE  # a soft drop scores
            return True
        stage, rehearsal = self._stage, self._rehearsal
        game = stage.game
        if (
            ((game.version != self._version or game is not self._game) and self._update_game())
            or (self._clock and self._clock.show(game.mode.read(TIME)))
            or (stage.message != self._message and self._update_message())
            or (stage.countdown != self._countdown and self._update_countdown())
            or (self._rival and self._rival.update())
        ):
            if rehearsal:
                rehearsal.disturbed = True
            return True
        return rehearsal is not None and rehearsal.left_to_do > 0 and rehearsal.prepare()

    def _update_game(self) -> bool:
        game = self._game
        if self._replace and (game is not self._stage.game or (self._ended and not game.over)):
            self._replace()
            return True
        if self._well.update_stack(game.mode.hides_stack and not game.over) or self._update_slots():
            return True
        for gauge in self._gauges:
            if gauge.show(game.mode.read(gauge.name)):
                return True
        if game.over and not self._ended:
            self._ended = True
            load("core.picture.lettering", "draw_ending")(self._canvas, self._area, self._stage.ending())
            return True
        self._version = game.version
        return False

    def _update_slots(self) -> bool:
        game, shown = self._game, self._slot_shapes
        hold = game.rules.hold
        # Where colours are dealt at random, the same shape may come again in another.
        dealt = game.pieces + game.piece.in_play if game.rules.colours else 0
        filled = hold + game.mode.previews()
        for slot in range(len(shown)):
            index = NOTHING_HELD if slot >= filled else game.queue[slot - hold] if slot >= hold else game.held
            if index != shown[slot] or dealt != self._slot_pieces[slot]:
                self._draw_slot(slot, True)
                shown[slot], self._slot_pieces[slot] = index, dealt
                self._draw_slot(slot, False)
                return True
        return False

    def _draw_slot(self, slot: int, gone: bool) -> None:
        game, index = self._game, self._slot_shapes[slot]
        if index != NOTHING_HELD:
            shape, cell, corner = game.rules.shapes[index], self._slot_cell, self._slots[slot]
            lift = (4 - shape.height) * cell // 2 if game.rules.previews == 1 else 0
            x, ahead = corner.x + (4 - shape.width) * cell // 2, slot - game.rules.hold + game.piece.in_play
            self._well.draw_preview(shape, x, corner.y - lift, cell, ahead, gone)

    def _update_message(self) -> bool:
        """One pass takes the old words away and the next brings the new."""
        canvas, span = self._canvas, self._message_span
        message, ink = self._message or self._stage.message, ACCENT + GONE if self._message else ACCENT
        self._message = "" if self._message else message
        spare = span.width - canvas.text_width(message)
        stacked = spare < 0 and canvas.width == canvas.height
        canvas.text(message, span.x + max(0, spare // 2), span.y, ink, 1, stacked)
        return True

    def _update_countdown(self) -> bool:
        self._draw_countdown(ACCENT + GONE)
        self._countdown = self._stage.countdown
        self._draw_countdown(ACCENT)
        if not self._countdown:
            self._well.uncover()
            self._version = _STALE
        return True

    def _draw_countdown(self, ink: int) -> None:
        canvas, area = self._canvas, self._area
        if self._countdown:
            scale = max(1, min(4, (area.right - area.left) // (8 * canvas.unit)))
            x = (area.left + area.right - 3 * canvas.unit * scale) // 2
            canvas.text(str(self._countdown), x, (2 * area.top + area.floor) // 3 - 5, ink, scale)
