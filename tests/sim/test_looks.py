"""Colours that can be seen and told apart, measured on what is sent to the terminal; layouts; and effects."""

import math
from itertools import combinations

import pytest

from core import controls
from core.words import say
from sim.views.bindings import DEFAULTS
from sim.views.blocks import Grid, draw_shape, well_blocks
from sim.views.colour_view import draw_screen
from sim.views.effects import Effects
from sim.views.frame import Frame
from sim.views.game_layout import lay_out
from sim.views.painted_well import KIND_COLOURS, PaintedWell
from sim.views.stills import staged
from sim.views.style import TRUE_COLOUR, Style
from sim.views.theme import COLOUR_BLIND, DANGER, GOOD, PALETTES, USUAL, WALL, WHITE
from sim.views.tiles import GLOW, STACK
from tests.helpers import GAMES, Player, game_after
from tests.sim.test_views import emulated, frame_of

# Machado, Oliveira and Fernandes (2009), at full severity, for linear RGB.
EYES = {
    "usual": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    "protanopia": ((0.152286, 1.052583, -0.204868), (0.114503, 0.786281, 0.099216), (-0.003882, -0.048116, 1.051998)),
    "deuteranopia": ((0.367322, 0.860646, -0.227968), (0.280085, 0.672501, 0.047413), (-0.011820, 0.042940, 0.968881)),
    "tritanopia": ((1.255528, -0.076749, -0.178779), (-0.078411, 0.930809, 0.147602), (0.004733, 0.691367, 0.303900)),
}
TO_XYZ = ((0.4339, 0.3762, 0.1899), (0.2126, 0.7152, 0.0722), (0.0177, 0.1095, 0.8728))  # as shares of white
# The sixteen by pyte's names, as xterm shows them.
XTERM = {
    "black": "000000", "red": "cd0000", "green": "00cd00", "brown": "cdcd00", "blue": "0000ee", "magenta": "cd00cd",
    "cyan": "00cdcd", "white": "e5e5e5", "brightblack": "7f7f7f", "brightred": "ff0000", "brightgreen": "00ff00",
    "brightbrown": "ffff00", "brightblue": "5c5cff", "brightmagenta": "ff00ff", "bfightmagenta": "ff00ff",
    "brightcyan": "00ffff", "brightwhite": "ffffff",
}  # fmt: skip
SIZES = [(60, 24), (80, 24), (100, 30), (120, 40), (160, 50), (200, 60), (80, 70), (400, 130)]


def times(matrix, vector):
    return [min(1, max(0, sum(a * b for a, b in zip(row, vector, strict=True)))) for row in matrix]


def linear(colour):
    shares = [channel / 255 for channel in bytes.fromhex(XTERM.get(colour, colour))]
    return [share / 12.92 if share <= 0.04045 else ((share + 0.055) / 1.055) ** 2.4 for share in shares]


def contrast(first, second):
    low, high = sorted(times(TO_XYZ, linear(colour))[1] + 0.05 for colour in (first, second))
    return high / low


def cielab(colour, eye):
    seen = times(TO_XYZ, times(EYES[eye], linear(colour)))
    x, y, z = (share ** (1 / 3) if share > 0.008856 else 7.787 * share + 16 / 116 for share in seen)
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


def cell_of(colour, style, size=2):
    """The characters of one cell in that colour."""
    frame = Frame(20, 10, style)
    draw_shape(frame, 0, 0, game_after(queue="O").piece.shape, colour, size)
    return [row[:size] for row in emulated(frame.changes_since(None), size=(20, 10))[: size // 2]]


def least_distance(palette, colours, eye):
    shown = [cell_of(colour, Style(colours, True, palette))[0][0].bg for colour in (*KIND_COLOURS.values(), 0x808080)]
    return min(math.dist(cielab(first, eye), cielab(second, eye)) for first, second in combinations(shown, 2))


@pytest.mark.parametrize("colours", [16, 256, TRUE_COLOUR])
def test_the_page_is_painted_and_all_text_on_it_can_be_read(colours):
    player = Player()
    frames = [frame_of(player.app, colours)]
    player.start(mode="versus")
    for frame in (*frames, frame_of(player.app, colours)):
        cells = [cell for row in emulated(frame.changes_since(None)) for cell in row]
        assert "default" not in {cell.bg for cell in cells}
        assert min(contrast(*look) for look in {(cell.fg, cell.bg) for cell in cells if cell.data.isalnum()}) >= 3


@pytest.mark.parametrize("palette", PALETTES)
@pytest.mark.parametrize("colours", [16, 256, TRUE_COLOUR])
def test_every_piece_stands_out_from_the_well(colours, palette):
    well = emulated(frame_of(staged(game_after()), colours).changes_since(None))[10][30:34]
    pieces = {*KIND_COLOURS.values(), *game_after(rules="wide").rules.colours, *game_after(rules="plain").rules.colours}
    shown = [cell_of(colour, Style(colours, True, palette))[0][0].bg for colour in pieces]
    assert min(contrast(colour, ground.bg) for colour in shown for ground in well) >= 3


@pytest.mark.parametrize("eye", EYES)
@pytest.mark.parametrize("colours", [256, TRUE_COLOUR])
def test_the_colour_blind_palette_keeps_the_pieces_and_garbage_apart(colours, eye):
    assert least_distance(COLOUR_BLIND, colours, eye) >= 20


def test_which_the_usual_palette_does_not():
    assert least_distance(USUAL, TRUE_COLOUR, "protanopia") == pytest.approx(5.9, abs=0.2)


def test_with_sixteen_colours_that_palette_letters_the_cells():
    style = Style(16, True, COLOUR_BLIND)
    assert {kind: cell_of(colour, style)[0][0].data for kind, colour in KIND_COLOURS.items()} == {
        k: k for k in "IOTSZJL"
    }


@pytest.mark.parametrize("style", [Style(TRUE_COLOUR, True), Style(256, True), Style(16, True), Style(16, False)])
@pytest.mark.parametrize("size", [2, 4, 6])
def test_a_cell_has_an_edge_on_the_right_and_below(style, size):
    rows = cell_of(KIND_COLOURS["S"], style, size)
    middle, right, below = rows[size // 4 - (size == 4)][size // 2 - 1], rows[0][-1], rows[-1][0]
    assert right != middle and (below.underscore or below.fg != middle.bg)


@pytest.mark.parametrize("size", SIZES)
def test_no_part_of_any_game_overlaps_another_or_leaves_the_window(size):
    for rules, mode in GAMES:
        layout = lay_out(Frame(*size, Style(256, True)), Player().start(rules, mode))
        boxes = [layout.figures, layout.well, layout.previews] + [layout.rival] * bool(layout.rival_grid)
        boxes += filter(None, [layout.keys])
        edges = [0, *(edge for box in boxes for edge in (box.x, box.right)), size[0]]
        assert edges == sorted(edges) and all(box.y >= 0 and box.bottom <= size[1] - 2 for box in boxes), (rules, mode)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("style", [Style(0, True), Style(16, False), Style(256, True)])
def test_every_kind_of_terminal_gets_a_title_and_a_game_at_every_size(style, size):
    player = Player()
    for wanted in ("POCKETMINO", "RIVAL"):
        frame = Frame(*size, style)
        draw_screen(frame, player.screen, DEFAULTS)
        assert wanted in frame.text() and frame.text().isascii() != style.unicode
        player.start(mode="versus")


@pytest.mark.parametrize(("size", "cell"), [((80, 24), 2), ((120, 40), 3), ((160, 50), 4), ((200, 60), 5)])
def test_the_wells_grow_with_the_window_and_the_rival_is_as_large(size, cell):
    layout = lay_out(Frame(*size, Style(256, True)), Player().start(mode="versus"))
    assert layout.grid == layout.rival_grid == Grid(10, 21, cell)


def watched(game, *presses, ticks=0):
    """The effects and the well's blocks, after those presses and ticks."""
    effects = Effects(game)
    for control in presses:
        game.press(control)
        effects.watch()
    for _ in range(ticks):
        game.tick()
        effects.watch()
    blocks = well_blocks(game, False)
    effects.add_to(blocks)
    return effects, blocks


def test_a_cleared_row_opens_from_the_middle():
    _, blocks = watched(game_after("", "#......... ###....###", queue="II"), controls.HARD, ticks=6)
    assert "".join(".#"[blocks[x, 0].texture != GLOW] for x in range(10)) == "###....###"


def test_a_spin_lights_the_walls_in_its_own_colour_and_is_named_with_its_points():
    game = game_after("", "##@....... #.@@###### ##@#######", queue="T", at="R")
    app = staged(game)
    effects, _ = watched(game, controls.CW, controls.HARD)
    app.screen.narrate()
    assert effects.callout.spin and effects.wall_colour() not in (WALL, WHITE)
    text = frame_of(app, 0, effects=[effects]).text()
    assert "T-SPIN DOUBLE" in text and "+1200" in text


def test_garbage_shows_on_its_way_and_rises_red():
    player = Player()
    player.host.make_well = PaintedWell
    game = player.start(mode="versus")
    game.mode.receive(3)
    meter = lay_out(Frame(80, 24, Style(0, True)), game).well.x - 2
    assert [line[meter] for line in frame_of(player.app, 0).text().splitlines()[17:21]] == [" ", "█", "█", "█"]
    _, blocks = watched(game, controls.HARD)
    assert [y for y in range(5) if (STACK, DANGER, 0) in (blocks.get((0, y)), blocks.get((1, y)))] == [0, 1, 2]


def test_effects_end_so_that_a_quiet_game_draws_nothing():
    game = game_after("", "###....###", queue="II")
    effects, blocks = watched(game, controls.HARD, ticks=110)
    assert not any(effects.phase()) and blocks == well_blocks(game, False)


def test_an_invisible_stack_has_no_ghost_and_shows_at_the_end():
    game = game_after("hard")
    game.mode.hides_stack = True
    assert set(well_blocks(game, True)) == set(game.piece.shape.cells(game.piece.x, game.piece.y))
    game.end(False)
    assert len(well_blocks(game, True)) == 4


@pytest.mark.parametrize(("word", "colour"), [("ahead", GOOD), ("behind", DANGER)])
def test_a_split_is_green_or_red_though_a_clear_brought_it(word, colour):
    game = game_after("", "#......... ###....###", queue="II")
    app = staged(game)
    effects, _ = watched(game, controls.HARD)
    app.screen.announce(say(word, "0.52"), 100, word)
    rows = emulated(frame_of(app, effects=[effects]).changes_since(None))
    [row] = [row for row in rows if say(word, "0.52") in "".join(cell.data for cell in row)]
    assert row[18].fg == f"{colour:06x}"
