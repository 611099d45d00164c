"""A game in the terminal: the well, the cards on both sides, and any rival."""

from __future__ import annotations

from collections.abc import Sequence

from core.app.stage import Stage
from core.game import Game
from core.modes.finesse import Finesse
from sim.views.backdrop import Backdrop
from sim.views.bindings import Bindings
from sim.views.blocks import Blocks, Grid, well_blocks
from sim.views.cards import Box, draw_centred
from sim.views.coaching import Coached, Marks, draw_coach_card, marks_of
from sim.views.effects import Effects
from sim.views.frame import Frame
from sim.views.game_layout import lay_out
from sim.views.hints import draw_hint_column, draw_hint_line, hints
from sim.views.panels import draw_figures, draw_hold, draw_message, draw_previews, has_hold
from sim.views.theme import DANGER, GOOD, LABEL, TEXT
from sim.views.tiles import GHOST, HINT, Block
from sim.views.well_view import draw_banner, draw_incoming, draw_well

_ENDED_LIGHT = -45


def draw_game(
    frame: Frame, stage: Stage, keys: Bindings, backdrop: Backdrop | None, effects: Sequence[Effects] = ()
) -> None:
    """Draw a game. On a frame that follows one of the same game, only the parts that have changed are drawn.

    `effects` are the animations of the game and of its rival. Without them the picture is a still.
    """
    game, rival = stage.game, stage.game.mode.rival
    banner = frame.language.translate(stage.ending()) or (str(stage.countdown) if stage.countdown else "")
    card = stage.card(frame.language) if isinstance(stage, Coached) else None
    scene = (game, rival, has_hold(game), banner)
    layout = frame.swap(scene, None)
    is_fresh = not layout or bool(banner)  # a banner lies over other parts
    if is_fresh:
        frame.clear()
        layout = lay_out(frame, game, bool(card))
    frame.swap(scene, layout)
    watching = {id(each.game): each for each in effects}
    own = watching.get(id(game))
    has_ghost = game.rules.ghost and bool(stage.app.options.ghost) and getattr(stage, "shows_ghost", True)
    blocks = well_blocks(game, has_ghost)
    if card and card.marks:  # so that the ghost isn't taken for a part of the outline
        blocks |= {place: Block(GHOST, TEXT) for place, block in blocks.items() if block.texture == GHOST}
    for place, block in dict(card.marks if card else _finesse_marks(game)).items():
        if place not in blocks or blocks[place].texture == GHOST and block.colour == DANGER:  # a fault shows through
            blocks[place] = block
    frame.well = (layout.well, layout.grid)
    _draw_side(frame, layout.well, layout.grid, game, blocks, own, backdrop)
    if rival and layout.rival_grid:
        box = layout.rival
        _draw_side(frame, box, layout.rival_grid, rival, well_blocks(rival, False), watching.get(id(rival)))
        draw_centred(frame, box.x, box.bottom, box.width, f" {frame.language.say('rival-well')} ", LABEL)

    panel = layout.figures
    figures = panel._replace(y=draw_hold(frame, panel, game, layout.piece_size))
    if card:
        draw_coach_card(frame, figures._replace(height=panel.bottom - figures.y), card)
    else:
        below = draw_figures(frame, figures, game) + (layout.piece_size > 2)
        frame.draw_clock = lambda onto: draw_figures(onto, figures, game)
        message = Box(panel.x, below, panel.width, panel.bottom - below)
        draw_message(frame, message, stage, own.callout if own else None)
    draw_previews(frame, layout.previews, stage, layout.piece_size)
    if is_fresh and layout.keys:
        draw_hint_column(frame, layout.keys, hints(stage, keys, frame.language))
    elif is_fresh:
        draw_hint_line(frame, frame.height - 2, hints(stage, keys, frame.language, brief=True))

    if banner:
        ink = TEXT if not game.over else GOOD if game.won else DANGER
        draw_banner(frame, layout.well.x, layout.well.y, layout.grid, banner, ink)


def _finesse_marks(game: Game) -> Marks:
    """Where the piece that was given back had been put."""
    if not (game.mode.advice and isinstance(game.mode, Finesse)):
        return ()
    shape, x, y = game.mode.refused
    return marks_of(shape.cells(x, y), Block(HINT, DANGER))


def _draw_side(
    frame: Frame,
    box: Box,
    grid: Grid,
    game: Game,
    blocks: Blocks,
    effects: Effects | None,
    backdrop: Backdrop | None = None,
) -> None:
    if game.over and not game.won:
        blocks = {place: block._replace(light=_ENDED_LIGHT) for place, block in blocks.items()}
    if effects:
        effects.add_to(blocks)
    wall = (effects or Effects(game)).wall_colour()
    draw_well(frame, box.x, box.y, blocks, grid, wall, game.rules.shown_headroom, backdrop)
    draw_incoming(frame, box.x - 2, box.y, grid, game.mode.incoming)
