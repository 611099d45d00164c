"""The OLED's picture, as the model chip shows it."""

import pytest

from core import catalog
from core.app.screen import Menu
from core.picture import font
from core.picture.canvas import Canvas
from core.picture.layout import lay_out
from sim.board.simulator import Simulator
from sim.views.stills import oled_pixels, staged
from tests.helpers import GAMES, RULES, Player, game_after


def crop(pixels, x, y, width, height):
    return ["".join(".#"[pixel] for pixel in row[x : x + width]) for row in pixels[y : y + height]]


def test_the_piece_is_solid_the_ghost_dots_and_the_stack_hollow():
    pixels = oled_pixels(staged(game_after(field="@@........ @@........ .......... ..#.......", queue="O")))
    assert crop(pixels, 0, 113, 16, 15) == [
        "#####.####......",
        "#####.####......",
        "#####.####......",
        "#####.####......",
        "#...............",
        "#...............",
        "#.##...##.......",
        "#.##...##.......",
        "#...............",
        "#...............",
        "#..........####.",
        "#.##...##..#..#.",
        "#.##...##..#..#.",
        "#..........####.",
        "################",
    ]


@pytest.mark.parametrize(
    ("rules", "upright", "sideways"),
    [("modern", 5, 3), ("classic", 6, 3), ("wide", 4, 2), ("tall", 5, 2), ("plain", 6, 3)],
)
def test_cell_sizes(rules, upright, sideways):
    game = game_after(rules=rules)
    assert [lay_out(Canvas(way, None), game).cell for way in (True, False)] == [upright, sideways]


@pytest.mark.parametrize("upright", [True, False])
@pytest.mark.parametrize(("rules", "mode"), GAMES)
def test_everything_is_on_the_glass_and_nothing_overlaps(rules, mode, upright):
    canvas = Canvas(upright, None)
    game = game_after(rules=rules, mode=mode)
    layout = lay_out(canvas, game)
    boxes = [(layout.left, layout.top, layout.right - layout.left, layout.floor - layout.top - 1)]
    boxes += [(x, y, canvas.text_width(text), 5) for text, x, y in layout.labels]
    boxes += [(x, y, 3, 5) for digits in layout.digits for x, y in digits]
    tallest = (2 if game.rules.hold else 4) * layout.slot_cell
    boxes += [(x, y - tallest, 4 * layout.slot_cell, tallest) for x, y in layout.slots]
    boxes += [(*layout.message, 5)] if layout.message else []
    used = [(x + dx, y + dy) for x, y, width, height in boxes for dx in range(width) for dy in range(height)]
    assert len(used) == len(set(used))
    assert all(0 <= x < canvas.width and 0 <= y < canvas.height for x, y in used)
    assert (len(layout.digits), len(layout.slots)) == (3, game.rules.hold + game.rules.previews)


@pytest.mark.parametrize("rules", RULES)
def test_turned_over_the_holder_sees_the_same_picture(rules):
    app = staged(game_after("hard 40", rules=rules))
    assert oled_pixels(app, 90) == oled_pixels(app, 270) and oled_pixels(app, 0) == oled_pixels(app, 180)
    assert (len(oled_pixels(app, 90)), len(oled_pixels(app, 0))) == (128, 64)


def test_a_shift_sends_two_small_windows_and_rest_sends_nothing():
    player = Player()
    player.start()
    simulator = Simulator(player.app)
    simulator.pixels()
    sent = simulator.bus.bytes_sent
    player.wait(30)
    simulator.pixels()
    assert simulator.bus.bytes_sent == sent
    player.tap("LEFT")
    simulator.pixels()
    assert 0 < simulator.bus.bytes_sent - sent < 110


def test_no_pass_sends_much_even_when_four_lines_clear():
    game = game_after(field="@########. @#.####### @######.## @####.#### " + ".######### " * 4, queue="I")
    simulator = Simulator(staged(game))
    game.hard_drop()
    for _ in range(100):
        sent = simulator.bus.bytes_sent
        simulator.painter.paint()
        game.tick()
        assert simulator.bus.bytes_sent - sent < 280
    assert game.lines == 4


def test_pause_hides_the_well():
    pictures = []
    for seed in (1, 2):
        player = Player()
        player.start(seed=seed)
        player.tap("START")
        pictures.append(oled_pixels(player.app))
    assert pictures[0] == pictures[1]


def test_the_options_remove_the_ghost_and_previews():
    app = staged(game_after())
    lit = [sum(map(sum, oled_pixels(app)))]
    app.options.ghost = 0
    lit.append(sum(map(sum, oled_pixels(app))))
    app.options.previews = 3
    lit.append(sum(map(sum, oled_pixels(app))))
    assert (lit[0] - lit[1], lit[1] - lit[2]) == (4 * 4, 2 * 4 * 9)


def menus():
    player = Player()
    paths = [["GAMES"], ["GAMES", "MODERN"], ["SCORES"], ["OPTIONS"], ["OPTIONS", "ERASE SCORES"]]
    for path in paths:
        player.app.show_title()
        player.choose(*path)
        yield player
    for rules, mode in GAMES:
        player.start(rules, mode)
        player.tap("UP START")
        yield player
        player.choose("QUIT")
        yield player
        player.choose("END THE GAME")
        yield player
        player.app.show_title()
        assert "PLAY " + catalog.title(rules, mode) in player.labels()
        yield player


def test_every_menus_lines_fit_and_are_in_the_font():
    canvas = Canvas(True, None)
    for player in menus():
        menu = player.screen
        for left, right in [(menu.title, ""), *menu.notes, *((item.label, item.value) for item in menu.items)]:
            assert canvas.text_width(left + right) <= 62 and set(left + right) <= set(canvas.glyphs), left


@pytest.mark.parametrize("rotation", [90, 0])
def test_a_menu_drawn_by_changes_is_the_menu_drawn_afresh(rotation):
    player = Player()
    simulator = Simulator(player.app, rotation)
    player.choose("SCORES")
    for button in ["RIGHT", "LEFT", "LEFT", "DOWN", "B", "UP", "A", "RIGHT", "UP", "UP", "A", "B", "B"]:
        player.tap(button)
        assert isinstance(player.screen, Menu)
        assert simulator.pixels() == oled_pixels(player.app, rotation)


def test_no_two_letters_look_alike():
    glyphs = font.glyphs()
    assert len({(width, rows) for _, width, rows in glyphs}) == len(glyphs) > 50
