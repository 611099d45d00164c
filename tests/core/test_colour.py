"""The colour view, as the model ST7789 shows it, and the well that keeps colours."""

import random

import pytest

from core.bot.player import Bot
from core.catalog import Setup
from core.game import Game
from core.picture import font as one_bit_font
from core.picture.colour import font
from core.picture.colour.well import GREY, ColouredWell, palette, shade_of
from core.picture.layout import lay_out
from core.replay.restoring import restore
from core.replay.snapshot import capture
from sim.board.simulator import LcdSimulator
from sim.views.stills import staged
from tests.core.test_picture import colour_canvas
from tests.helpers import Player, game_after


def coloured_game(rules="modern", mode="endless"):
    game = Game(Setup(rules, mode, seed=5), ColouredWell)
    game.begin()
    return game


def drop(game, kind, x, state=0):
    shape = next(shape for shape in game.rules.shapes if (shape.kind, shape.state) == (kind, state))
    y = game.well.landing(shape, x, game.rules.height)
    if full := game.well.place(shape, x, y):
        game.well.remove_rows(y, full)


def kinds(well, rows):
    return [
        "".join("#IOTSZJL"[well.shade_at(x, y)] if well.rows[y] >> x & 1 else "." for x in range(well.width))
        for y in reversed(range(rows))
    ]


def shades(well):
    return [well.shade_at(x, y) for y in range(well.top) for x in range(well.width) if well.rows[y] >> x & 1]


def cell_colour(image, game, x, y):
    layout = lay_out(colour_canvas(image.height), game)
    return image.getpixel((layout.left + x * layout.cell + 2, layout.floor - (y + 1) * layout.cell + 2))


def near(pixel, colour):
    return all(abs(level - wanted) <= 8 for level, wanted in zip(pixel, colour.to_bytes(3), strict=True))


def test_colours_fall_with_their_rows_and_rise_on_garbage():
    game = coloured_game()
    for kind, x in [("I", 0), ("T", 4), ("O", 0), ("L", 7)]:
        drop(game, kind, x)
    game.well.add_garbage(2, 3)
    assert kinds(game.well, 4) == ["OO........", "OO...T...L", "###.######", "###.######"]


@pytest.mark.parametrize("rules", ["modern", "wide", "tall"])
def test_colours_survive_a_snapshot(rules):
    game = coloured_game(rules)
    for turn in range(12):
        for _ in range(turn % 4):
            game.shift(1 if turn % 2 else -1)
        game.hard_drop()
    again = Game(game.setup, ColouredWell)
    restore(again, capture(game))
    assert shades(again.well) == shades(game.well) and len(set(shades(game.well))) > 3


def test_a_game_kept_while_rows_flash_looks_the_same_when_it_goes_on():
    game = coloured_game()
    bot = Bot(game, ambition=8)
    while not (game.flash() and game.well.top > 3):
        bot.tick()
    again = Game(game.setup, ColouredWell)
    restore(again, capture(game))
    assert LcdSimulator(staged(again)).image() == LcdSimulator(staged(game)).image()


@pytest.mark.parametrize("colours", [b"", b"\xff" * 7, b"\xff" * 300])
def test_colours_from_another_kind_of_well_or_damaged_ones_give_grey(colours):
    game = coloured_game("wide")
    game.hard_drop()
    game.well.recolour(colours)
    assert shades(game.well) == [GREY] * 4


def test_random_colours_are_all_used_and_a_preview_keeps_its_own():
    game = coloured_game("wide")
    coming = [shade_of(game, game.piece.shape, ahead) for ahead in range(300)]
    assert set(coming) == set(range(1, 18))
    game.hard_drop()
    assert shades(game.well) == [coming[0]] * 4 and shade_of(game, game.piece.shape) == coming[1]


@pytest.mark.parametrize("height", [240, 135])
def test_the_glass_shows_each_cell_in_its_pieces_colour(height):
    game = coloured_game()
    drop(game, "Z", 0)
    drop(game, "J", 7)
    image, colours = LcdSimulator(staged(game), height).image(), palette(game.rules)
    assert image.size == (240, height)
    assert near(cell_colour(image, game, 1, 0), colours[5]) and near(cell_colour(image, game, 9, 0), colours[6])
    x, y = game.piece.shape.cells(game.piece.x, game.piece.y)[0]
    assert near(cell_colour(image, game, x, y), colours[shade_of(game, game.piece.shape)])
    assert sum(cell_colour(image, game, 0, 9)) < 60


@pytest.mark.parametrize(
    ("rules", "square", "wide"), [("modern", 11, 6), ("classic", 12, 6), ("wide", 8, 4), ("tall", 9, 5)]
)
def test_cells_are_as_large_as_the_height_allows(rules, square, wide):
    game = game_after(rules=rules)
    assert [lay_out(colour_canvas(height), game).cell for height in (240, 135)] == [square, wide]


@pytest.mark.parametrize(
    ("rules", "mode", "height"),
    [("modern", "dig", 240), ("modern", "versus-hard", 135), ("wide", "endless", 240), ("plain", "endless", 135)],
)
def test_a_game_drawn_by_changes_is_the_game_drawn_afresh(rules, mode, height):
    player, dice = Player(), random.Random(3)
    player.app.host.make_well = ColouredWell
    player.app.play(rules, mode, seed=2)
    simulator, stage = LcdSimulator(player.app, height), player.screen
    bot = Bot(stage.game, pace=1, slices=20)
    for tick in range(500):
        if stage.countdown:
            player.app.tick()
        else:
            bot.tick()
            stage.narrate()
        for _ in range(dice.randrange(4)):  # like a board, it may fall behind
            simulator.painter.paint()
        if tick % 125 == 124:
            assert simulator.image() == LcdSimulator(player.app, height).image()
    assert stage.game.lines


@pytest.mark.parametrize("height", [240, 135])
def test_a_menu_drawn_by_changes_is_the_menu_drawn_afresh(height):
    player = Player()
    simulator = LcdSimulator(player.app, height)
    player.choose("OPTIONS")
    for buttons in ["RIGHT", "DOWN", "UP UP UP", "B"]:
        simulator.image()
        player.tap(buttons)
        assert simulator.image() == LcdSimulator(player.app, height).image()


def test_a_shift_sends_only_the_cells_that_change():
    game = game_after(queue="O")
    simulator = LcdSimulator(staged(game))
    simulator.image()
    sent = simulator.bus.bytes_sent
    game.shift(1)
    simulator.image()
    assert (simulator.bus.bytes_sent - sent) // (2 * 11 * 11) == 8


def test_the_colour_font_has_the_same_signs_and_no_two_alike():
    letters, widths, dots, starts = font.packed()
    assert set(letters) == {letter for letter, _, _ in one_bit_font.glyphs()} - {one_bit_font.LINES_SIGN}
    pictures = {tuple(dots[at : at + width] for at in starts[10 * n : 10 * n + 10]) for n, width in enumerate(widths)}
    assert len(pictures) == len(letters)
