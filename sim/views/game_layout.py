"""Lays out a game: the well as large as fits, centred if it can be, and a rival's at the same size."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from core.game import Game
from sim.views.blocks import Grid
from sim.views.cards import Box
from sim.views.frame import Frame
from sim.views.well_view import WELL_MARGIN, grid_of

NARROW_PANEL, WIDE_PANEL = 18, 28
KEYS_WIDTH = 17
_CARDS = (44, 34, 26)
_PANEL_LINES, _HOLD_LINES = 17, 5
_LARGEST = 8


class Layout(NamedTuple):
    """Where each part of a game's screen goes."""

    figures: Box
    well: Box
    grid: Grid
    previews: Box
    piece_size: int  # in the previews and the hold
    rival: Box
    rival_grid: Grid | None
    keys: Box | None  # if None, the keys are named along the bottom row


class _Choice(NamedTuple):
    """The sizes to try for one layout."""

    size: int
    rival_size: int  # 0 leaves it out
    panel: int
    has_keys: bool
    is_squat: bool = False


def lay_out(frame: Frame, game: Game, has_card: bool = False) -> Layout:
    """A coach's card is wider than the figures, and leaves out the rival."""
    layouts = (_layout(frame, game, choice) for choice in _choices(frame, game, has_card))
    fitting = (layout for layout in layouts if layout.figures.x >= 0)
    return next(fitting, None) or _layout(frame, game, _Choice(1, int(not has_card), NARROW_PANEL, False))


def _choices(frame: Frame, game: Game, has_card: bool) -> Iterator[_Choice]:
    """The layouts to try, the best first."""
    sizes = [(size, False) for size in range(_LARGEST, 1, -1)] + [(2, True)] * frame.style.is_rich + [(1, False)]
    for size, is_squat in sizes:
        # Odd sizes share characters between cells, which takes colours and half blocks.
        if grid_of(game, size, is_squat).lines + 3 <= frame.height and (
            size % 2 == 0 or size == 1 or frame.style.is_rich
        ):
            panels = _CARDS if has_card else (WIDE_PANEL, NARROW_PANEL) if size > 2 else (NARROW_PANEL,)
            for rival_size in (0,) if has_card else (1,) if is_squat else (size, 1) if size == 2 else (size,):
                for has_keys in (True, False):
                    for panel in panels:
                        yield _Choice(size, rival_size, panel, has_keys, is_squat)


def _layout(frame: Frame, game: Game, choice: _Choice) -> Layout:
    grid, rival = grid_of(game, choice.size, choice.is_squat), game.mode.rival
    rival_grid = grid_of(rival, choice.rival_size) if rival and choice.rival_size else None
    piece_size, gap = max(2, min(choice.size, 5 if frame.style.is_rich else 4)), choice.size // 3
    previews = 4 * piece_size + 2 + 2 * gap if game.rules.previews else 0
    rival_width = rival_grid.width + WELL_MARGIN + 1 + 2 * gap if rival_grid else 0
    before = choice.panel + gap + 2
    after = 2 + gap + previews + rival_width + (KEYS_WIDTH + 1 + gap) * choice.has_keys
    spare = frame.width - before - grid.width - after
    left = (frame.width - grid.width) // 2
    if rival_grid or not before <= left <= before + spare:
        left = before + spare // 2
    top = max(0, (frame.height - 3 - grid.lines) // 2)
    lines = max(grid.lines + 1, _PANEL_LINES + _HOLD_LINES * game.rules.hold)
    panel_top = max(0, min(top, (frame.height - 2 - lines) // 2))
    preview_box = Box(left + grid.width + 2 + gap, panel_top, previews, lines)
    small = rival_grid or grid
    rival_box = Box(preview_box.right + 3 + 2 * gap, top + grid.lines - small.lines, small.width, small.lines)
    keys = Box(preview_box.right + rival_width + 1 + gap, panel_top, KEYS_WIDTH, lines)
    return Layout(
        Box(left - before, panel_top, choice.panel, lines),
        Box(left, top, grid.width, grid.lines),
        grid,
        preview_box,
        piece_size,
        rival_box,
        rival_grid,
        keys if choice.has_keys else None,
    )
