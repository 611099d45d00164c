"""A game in the terminal: the well in the middle, as large as fits, and panels on both sides."""

from __future__ import annotations

from core import catalog
from core.app.figures import per_second, reading
from core.app.stage import Stage
from core.game import NOTHING_HELD, Game
from sim.views.backdrop import Backdrop
from sim.views.bindings import Bindings
from sim.views.blocks import draw_blocks, draw_shape, well_blocks
from sim.views.frame import Frame
from sim.views.hints import ACCENT, LABEL, hints
from sim.views.painted_well import GREY, piece_colour

_PANEL = 18
_KEYS_PANEL = 17
_DANGER = 0xF03038
_REFRESH_TICKS = 6  # of the clock and the rate


def draw_game(frame: Frame, stage: Stage, keys: Bindings, backdrop: Backdrop | None) -> None:
    game = stage.game
    columns, rows = game.rules.width, game.rules.height + game.rules.shown_headroom
    size = _cell_size(frame, game, rows)
    width, lines = columns * size, (rows * size + 1) // 2
    left, top = (frame.width - width) // 2, max(0, (frame.height - 2 - lines) // 2)
    picture = backdrop.fitted(width, 2 * lines) if backdrop and frame.style.colours >= 256 else None
    blocks = well_blocks(game, game.rules.ghost and bool(stage.app.options.ghost))
    shown = {place: block for place, block in blocks.items() if place[1] < rows}
    draw_blocks(frame, left, top, shown, (columns, rows, size), True, picture)
    _draw_walls(frame, left, top + lines, width, (game.rules.height * size + 1) // 2)
    for line in range(min(lines, (game.mode.incoming * size + 1) // 2)):
        frame.put(left - 2, top + lines - 1 - line, "█", _DANGER)

    panel_top = max(0, min(top + 1, frame.height - 23))
    piece_size = 4 if size >= 4 else 2
    frame.draw_clock = lambda onto: _draw_figures(onto, left - 1 - _PANEL, panel_top, stage, piece_size)
    frame.draw_clock(frame)
    right = left + width + 2
    _draw_previews(frame, right, panel_top, stage, piece_size)
    right += 4 * piece_size + 2
    y = panel_top
    if game.mode.rival:
        y = _draw_rival(frame, right, y, game.mode.rival)
    if right + _KEYS_PANEL <= frame.width:
        for line, (names, meaning) in enumerate(hints(stage, keys)):
            frame.put(right, y + line, names)
            frame.put(right + max(8, len(names) + 1), y + line, meaning, LABEL)
    words = stage.ending() or (str(stage.countdown) if stage.countdown else "")
    if words:
        for line, text in enumerate(("", words, "")):
            frame.put(
                left + (width - len(words)) // 2 - 2, top + lines // 3 + line, text.center(len(words) + 4), reverse=True
            )


def _cell_size(frame: Frame, game: Game, rows: int) -> int:
    for size in range(8, 1, -1):
        fits = (rows * size + 1) // 2 + 2 <= frame.height and game.rules.width * size + 2 * _PANEL + 4 <= frame.width
        roomy = size == 2 or game.rules.width * size + 2 * (_KEYS_PANEL + 20) <= frame.width
        # Odd sizes share characters between cells, which takes colours and half blocks.
        if fits and roomy and (size % 2 == 0 or (frame.style.colours >= 256 and frame.style.unicode)):
            return size
    return 1


def _draw_walls(frame: Frame, left: int, floor: int, width: int, height: int) -> None:
    for y in range(floor - height, floor):
        frame.put(left - 1, y, "│", LABEL)
        frame.put(left + width, y, "│", LABEL)
    frame.put(left - 1, floor, "└" + "─" * width + "┘", LABEL)


def _draw_figures(frame: Frame, x: int, y: int, stage: Stage, size: int) -> None:
    game, mode = stage.game, stage.game.mode
    frame.put(x, y, catalog.title(game.setup.rules, game.setup.mode), ACCENT)
    y += 2
    if game.rules.hold:
        frame.put(x, y, "HOLD", LABEL)
        if game.held != NOTHING_HELD:
            shape = game.rules.shapes[game.held]
            draw_shape(frame, x, y + 1, shape, piece_colour(game, shape) if game.may_hold else GREY, size)
        y += size + 2
    figures = []
    for gauge in dict.fromkeys((*mode.gauges, "SCORE", "LEVEL", "LINES", "TIME")):
        text = reading(gauge, mode.read(gauge))
        figures.append((game.rules.level_name if gauge == "LEVEL" else gauge, text[:-1] if gauge == "TIME" else text))
    rate = per_second(game.pieces, game.ticks - game.ticks % _REFRESH_TICKS)
    figures += [("", ""), ("PIECES/S", rate), ("FOURS", str(game.fours)), ("SPINS", str(game.spins))]
    figures += [("COMBO", str(max(0, game.streak - 1)))]
    for line, (label, text) in enumerate(figures):
        frame.put(x, y + line, label, LABEL)
        frame.put(x + len(label), y + line, text.rjust(_PANEL - 3 - len(label)))
    y += len(figures) + 1
    frame.put(x, y, stage.message, ACCENT)
    if mode.advice:
        frame.put(x, y + 1, "<< hold  < tap", LABEL)


def _draw_previews(frame: Frame, x: int, y: int, stage: Stage, size: int) -> None:
    game = stage.game
    for ahead, index in enumerate(game.queue[: min(game.rules.previews, stage.app.options.previews)]):
        shape = game.rules.shapes[index]
        frame.put(x, y, "NEXT", LABEL)
        colour = piece_colour(game, shape, ahead + game.piece.in_play)
        draw_shape(frame, x, y + 2 + ahead * (3 * size // 2), shape, colour, size)


def _draw_rival(frame: Frame, x: int, y: int, rival: Game) -> int:
    """Returns the row below it."""
    columns, rows = rival.rules.width, rival.rules.height
    frame.put(x + 1, y, "RIVAL", LABEL)
    draw_blocks(frame, x + 1, y + 1, well_blocks(rival, False), (columns, rows, 1))
    _draw_walls(frame, x + 1, y + 1 + rows // 2, columns, rows // 2)
    return y + rows // 2 + 2
