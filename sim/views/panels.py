"""The cards beside the well: the hold, the figures, the last clear's name, and the next pieces."""

from __future__ import annotations

from typing import NamedTuple

from core import catalog, gauges
from core.app.figures import per_second, reading
from core.app.stage import Stage
from core.game import NOTHING_HELD, Game
from core.lock import Lock
from core.rules import RuleSet
from core.shapes import Shape
from sim.views.blocks import Grid, draw_shape
from sim.views.cards import Box, draw_card, draw_centred, draw_pair, wipe
from sim.views.effects import callout_colour
from sim.views.frame import Frame
from sim.views.game_layout import WIDE_PANEL
from sim.views.lettering import draw_large, fits_large
from sim.views.painted_well import GREY, piece_colour
from sim.views.text import wrapped
from sim.views.theme import ACCENT, CARD, DANGER, GOOD, LABEL, TEXT, WARNING

CLOCK_TICKS = 6  # between changes of the clock and the rate
_USUAL_GAUGES = (gauges.SCORE, gauges.LEVEL, gauges.LINES, gauges.TIME)
_HEADLINE_LINES = 6  # for the first figure in large digits
_ANNOUNCEMENTS = {"ahead": GOOD, "behind": DANGER, "split": TEXT, "thinking": LABEL, "hold": TEXT, "no-hint": LABEL}
_TALL_PANEL = 40  # lines, from which the figures are spaced out


class _Figure(NamedTuple):
    """One line of the figures: its label's id, and its value."""

    word: str
    value: str


def has_hold(game: Game) -> bool:
    return game.rules.hold and (game.mode.allows_hold() or game.held != NOTHING_HELD)


def draw_hold(frame: Frame, box: Box, game: Game, size: int) -> int:
    """Draw the hold, and return the row below it."""
    if not has_hold(game):
        return box.y
    card = box._replace(height=_slot_lines(game, size) + 3)
    shape = game.rules.shapes[game.held] if game.held != NOTHING_HELD else None
    colour = piece_colour(game, shape) if shape and game.may_hold else GREY
    if frame.needs("hold", shape, colour):
        draw_card(frame, card, frame.language.say("hold"), LABEL)
        if shape:
            _draw_piece(frame, Box(card.x, card.y + 2, card.width, card.height - 3), shape, colour, size)
    return card.bottom + (size > 2)


def draw_previews(frame: Frame, box: Box, stage: Stage, size: int) -> None:
    game = stage.game
    slot = _slot_lines(game, size)
    room = min(game.mode.previews(), stage.app.options.previews, (box.height - 2) // (slot + 1))
    shapes = [game.rules.shapes[index] for index in game.queue[:room]]
    colours = [piece_colour(game, shape, ahead) for ahead, shape in enumerate(shapes, game.piece.in_play)]
    if not frame.needs("previews", shapes, colours):
        return
    if frame.needs("room for previews", room):
        wipe(frame, box)
    if room:
        gap = 1 + (size > 3 and room * (slot + 2) + 3 <= box.height)
        draw_card(frame, box._replace(height=room * (slot + gap) + 2 + (size > 2)), frame.language.say("next"), LABEL)
        for ahead, (shape, colour) in enumerate(zip(shapes, colours, strict=True)):
            _draw_piece(frame, Box(box.x, box.y + 2 + ahead * (slot + gap), box.width, slot), shape, colour, size)


def draw_figures(frame: Frame, box: Box, game: Game) -> int:
    """Draw the score and the other figures, and return the row below them."""
    say = frame.language.say
    first, *others = _gauges(game)
    tallies = _tallies(game)
    inside = box.inside(2 if box.width >= WIDE_PANEL or not frame.style.is_rich else 1)
    has_headline = box.width >= WIDE_PANEL and frame.style.is_rich
    step = 2 if box.height >= _TALL_PANEL else 1
    rows: list[_Figure | None] = [first]
    if has_headline:
        rows = [None] * (_HEADLINE_LINES + 1 - step)
    for figure in others:
        rows += [None] * (step - 1) + [figure]
    rows += [None, *tallies] if tallies else []
    before = frame.swap("figures", rows)
    if before is None:
        title = frame.language.translate(catalog.title(game.setup.rules, game.setup.mode))
        draw_card(frame, box._replace(height=len(rows) + 2), title, ACCENT)
    if has_headline and frame.needs("headline", first):
        is_large = fits_large(frame, first.value, box.width - 2)
        wipe(frame, Box(box.x, inside.y + 2, box.width, 3), CARD)
        draw_pair(frame, inside.x, inside.y + 1, inside.width, say(first.word), "" if is_large else first.value)
        if is_large:
            draw_large(frame, box.x, inside.y + 2, box.width, first.value, TEXT)
    for y, row in enumerate(rows, inside.y):
        if row and (before is None or row != before[y - inside.y]):
            draw_pair(frame, inside.x, y, inside.width, say(row.word), row.value, LABEL if row in tallies else TEXT)
    return box.y + len(rows) + 2


def draw_message(frame: Frame, box: Box, stage: Stage, callout: Lock | None) -> None:
    language, advice = frame.language, stage.game.mode.advice
    if not frame.needs("message", stage.message, advice, callout):
        return
    wipe(frame, box)
    announced = _ANNOUNCEMENTS.get(stage.announced[0]) if stage.announced[1] is stage.message else None
    is_callout = callout and not (advice or announced) and stage.message != stage.caption
    ink = callout_colour(callout) if callout and is_callout else WARNING if advice else announced or ACCENT
    lines = getattr(stage.game.mode, "advice_lines", [advice]) if advice else [stage.message]
    text = language.translate(lines[0])
    y, words = box.y, text.split()
    if is_callout and 3 * len(words) + 2 <= box.height and all(fits_large(frame, word, box.width) for word in words):
        for word in words:
            y = draw_large(frame, box.x, y, box.width, word, ink)
        y += 1
    else:
        for line in [part for each in lines for part in wrapped(language.translate(each), box.width)][: box.height]:
            draw_centred(frame, box.x, y, box.width, line, ink)
            y += 1
    if callout and is_callout and y < box.bottom:
        sent = "  " + language.say("rows-sent", callout.garbage) if callout.garbage and stage.game.mode.rival else ""
        draw_centred(frame, box.x, y, box.width, f"+{callout.points}{sent}")


def _gauges(game: Game) -> list[_Figure]:
    figures = []
    usual = () if game.setup.mode == "puzzle" else _USUAL_GAUGES
    for gauge in dict.fromkeys((*game.mode.gauges, *game.rules.extra_gauges, *usual)):
        text = reading(gauge, game.mode.read(gauge))
        word = game.rules.level_name if gauge == gauges.LEVEL else gauge
        figures.append(_Figure(word, text[:-1] if gauge == gauges.TIME else text))
    return figures


def _tallies(game: Game) -> list[_Figure]:
    if game.setup.mode == "puzzle":
        return []
    ticks = game.ticks if game.over else game.ticks - game.ticks % CLOCK_TICKS
    figures = [_Figure("pieces-a-second", per_second(game.pieces, ticks))]
    figures += [_Figure("fours", str(game.fours))]
    figures += [_Figure("spins", str(game.spins))] * (type(game.rules).spin is not RuleSet.spin)
    has_combos = game.rules.scores_combos and gauges.COMBO not in game.mode.gauges
    return figures + [_Figure(gauges.COMBO, str(max(0, game.streak - 1)))] * has_combos


def _slot_lines(game: Game, size: int) -> int:
    """The lines that one preview takes. A lone preview has room for a piece that is dealt upright."""
    shapes = game.rules.shapes if game.rules.previews == 1 else game.rules.first_shapes
    return Grid(1, max(shape.height for shape in shapes), size).lines


def _draw_piece(frame: Frame, slot: Box, shape: Shape, colour: int, size: int) -> None:
    grid = Grid(shape.width, shape.height, size)
    x, y = slot.x + (slot.width - grid.width) // 2, slot.y + (slot.height - grid.lines) // 2
    draw_shape(frame, x, y, shape, colour, size)
