"""The OLED's picture, as the model chip shows it."""

from itertools import combinations, product
from types import SimpleNamespace

import pytest

from core.app.screen import Item, Menu
from core.picture import font
from core.picture.canvas import Canvas
from core.picture.colour.canvas import ColourCanvas
from core.picture.gauge import Gauge
from core.picture.layout import lay_out
from core.picture.menu_view import MenuView
from core.picture.notice import wrapped
from core.picture.surface import PLAIN
from sim.board.simulator import Simulator
from sim.views.stills import oled_pixels, staged
from tests.helpers import GAMES, RULES, Player, game_after

SURFACES = {
    "upright": lambda: Canvas(True, None),
    "sideways": lambda: Canvas(False, None),
    "square": lambda: colour_canvas(240),
    "wide": lambda: colour_canvas(135),
    "128x128": lambda: colour_canvas(128, 128),
    "160x128": lambda: colour_canvas(128, 160),
    "128x160": lambda: colour_canvas(160, 128),
    "320x240": lambda: colour_canvas(240, 320),
    "240x320": lambda: colour_canvas(320),
    "135x240": lambda: colour_canvas(240, 135),
}


def colour_canvas(height, width=240):
    return ColourCanvas(SimpleNamespace(width=width, height=height, window=lambda *_: 0, write=lambda *_, **__: 0))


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
    [("modern", 5, 3), ("classic", 6, 3), ("wide", 3, 2), ("tall", 4, 2), ("plain", 6, 3)],
)
def test_cell_sizes(rules, upright, sideways):
    game = game_after(rules=rules)
    assert [lay_out(Canvas(way, None), game).cell for way in (True, False)] == [upright, sideways]


@pytest.mark.parametrize("surface", SURFACES)
@pytest.mark.parametrize(("rules", "mode"), GAMES)
def test_everything_is_on_the_glass_and_nothing_overlaps(rules, mode, surface):
    canvas = SURFACES[surface]()
    game = game_after(rules=rules, mode=mode)
    layout = lay_out(canvas, game)
    unit, scale, rival = canvas.unit, layout.digit_scale, layout.rival
    boxes = [(layout.left, layout.top, layout.right - layout.left, layout.floor - layout.top - 1)]
    boxes += [(x, y, canvas.text_width(text), 5 * unit) for text, x, y in layout.labels]
    boxes += [(x, y, 3 * unit * scale, 5 * unit * scale) for digits in layout.digits for x, y in digits]
    tallest = (2 if game.rules.hold else 4) * layout.slot_cell
    boxes += [(x, y - tallest, 4 * layout.slot_cell, tallest) for x, y in layout.slots]
    if not layout.zero_padded:  # under a strip, it lies across the well
        boxes.append((*layout.message, 5 * unit))
    if game.mode.rival:
        height = rival.rows * rival.cell + 7 * unit
        boxes.append((rival.left, rival.floor - height, layout.columns * rival.cell, height))
    used = [(x + dx, y + dy) for x, y, width, height in boxes for dx in range(width) for dy in range(height)]
    assert len(used) == len(set(used))
    assert all(0 <= x < canvas.width and 0 <= y < canvas.height for x, y in used)
    assert (len(layout.digits), len(layout.slots)) == (len(layout.gauges), game.rules.hold + game.rules.previews)


@pytest.mark.parametrize("rules", RULES)
def test_sideways_no_quarter_of_the_glass_is_empty(rules):
    pixels = oled_pixels(staged(game_after(rules=rules)), 0)
    assert all(any(any(row[x : x + 32]) for row in pixels) for x in range(0, 128, 32))


@pytest.mark.parametrize("rotation", [90, 0])
@pytest.mark.parametrize("rules", RULES)
def test_a_message_shows_in_every_layout_and_leaves_no_trace(rules, rotation):
    app = staged(game_after(rules=rules))
    simulator = Simulator(app, rotation)
    before = simulator.pixels()
    app.screen.message = "PERFECT CLEAR"
    assert simulator.pixels() != before
    app.screen.message = ""
    assert simulator.pixels() == before


def test_a_score_that_outgrows_large_digits_shows_whole_in_small_ones():
    def shown(score, places, scale):
        canvas = Canvas(False, None)
        gauge = Gauge(canvas, "SCORE", places, False, scale)
        gauge.show(42)
        gauge.show(score)
        return canvas.memory

    large, small = [(50 - 7 * place, 0) for place in range(4)], [(53 - 4 * place, 0) for place in range(6)]
    assert shown(123456, large, 2) == shown(123456, small, 1) != shown(123457, small, 1)


def test_a_hidden_stack_shows_only_when_the_game_is_over():
    game, bare = game_after(field="####..####", queue="O"), game_after(queue="O")
    game.mode.hides_stack = True
    app = staged(game)
    simulator = Simulator(app)
    assert simulator.pixels() == oled_pixels(staged(bare))
    game.end(False)
    bare.end(False)
    assert simulator.pixels() == oled_pixels(app) != oled_pixels(staged(bare))


def test_a_stage_that_changes_its_game_is_drawn_afresh():
    app = staged(game_after("hard"))
    simulator = Simulator(app)
    simulator.pixels()
    app.screen.game = game_after(rules="wide")
    assert simulator.pixels() == oled_pixels(app)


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


def menus_under(path):
    """Every menu that choices lead to from the title, short of a game."""
    player = Player()
    player.choose(*path)
    menu = player.screen
    if isinstance(menu, Menu) and (not path or not menu.has_logo) and menu.title not in path[:-1]:
        yield menu
        for label in [item.label for item in menu.items if item.choose][: 20 if len(path) < 4 else 1]:
            if len(path) < 5:
                yield from menus_under([*path, label])


def menus_after_games():
    for rules, mode in GAMES:
        player = Player()
        player.start(rules, mode)
        player.tap("UP UP START")
        for label in ("QUIT", "END THE GAME", None):
            if isinstance(player.screen, Menu):
                yield player.screen
                if label in player.labels():
                    player.choose(label)
        player.app.show_title()
        yield player.screen


@pytest.fixture(scope="module")
def menus():
    found = [*menus_under([]), *menus_after_games()]
    return list({(menu.title, *(item.label for item in menu.items)): menu for menu in found}.values())


@pytest.mark.parametrize("surface", SURFACES)
def test_every_menu_shows_each_item_and_its_explanation_whole_in_our_letters(menus, surface):
    letters, cut_short = set(SURFACES[surface]().letters), []
    for menu in menus:
        for index, item in enumerate(menu.items):
            menu.cursor = index
            shown = " ".join(texts_shown(menu, surface))
            wanted = [item.label, item.value, item.about or menu.about, "" if menu.has_logo else menu.title]
            wanted += [text for note in menu.notes[:3] for text in note]
            cut_short += [text for text in wanted if text.upper() not in shown or set(text.upper()) - letters]
    assert len(menus) > 30 and not set(cut_short)


@pytest.mark.parametrize("rotation", [90, 0])
def test_a_menu_drawn_by_changes_is_the_menu_drawn_afresh(rotation):
    player = Player()
    simulator = Simulator(player.app, rotation)
    player.choose("SCORES")
    for button in ["RIGHT", "LEFT", "LEFT", "DOWN", "B", "UP", "A", "RIGHT", "UP", "UP", "A", "B", "B"]:
        player.tap(button)
        assert isinstance(player.screen, Menu)
        assert simulator.pixels() == oled_pixels(player.app, rotation)


@pytest.mark.parametrize(("rules", "mode"), GAMES)
def test_upright_no_count_is_called_lns(rules, mode):
    layout = lay_out(Canvas(True, None), game_after(rules=rules, mode=mode))
    assert layout.zero_padded or ("LINES" in layout.gauges) == ("LINES" in [label.text for label in layout.labels])


@pytest.mark.parametrize("surface", SURFACES)
@pytest.mark.parametrize("rows", [[0b1110111111, 0b1100011111], [1] * 20])
def test_a_puzzles_page_shows_its_field_clear_of_the_words(surface, rows):
    player = Player()
    player.choose("GAMES", "PUZZLES", "T-SPINS")
    assert player.screen.field_rows
    player.screen.field_rows, canvas = rows, SURFACES[surface]()
    view = MenuView(canvas, player.screen, None)
    view.update()
    runs = [box for box in view.marks.boxes if box.ink == PLAIN]
    assert len(runs) == (4 if len(rows) == 2 else 20) and max(box.y + box.height for box in runs) < canvas.height
    for text, box in product(view.marks.texts, runs):
        is_beside = text.x >= box.x + box.width or text.x + canvas.text_width(text.text) <= box.x
        assert is_beside or text.y >= box.y + box.height or text.y + 5 * canvas.unit <= box.y


CANVASES = {name: make() for name, make in SURFACES.items()}


def texts_shown(menu, surface, idle_ticks=0):
    """What a menu puts on a surface, each text with its box."""
    canvas = CANVASES[surface]
    texts = {}

    def note(text, x, y, ink=0, scale=1):
        texts[x, y, canvas.text_width(text) * scale, 5 * canvas.unit * scale] = text

    canvas.text = note
    MenuView(canvas, menu, None, SimpleNamespace(idle_ticks=idle_ticks)).update()
    assert all(x + width <= canvas.width and y + height <= canvas.height for x, y, width, height in texts), texts
    for (x, y, width, height), (left, top, across, down) in combinations(texts, 2):
        assert x + width <= left or left + across <= x or y + height <= top or top + down <= y, texts
    return list(texts.values())


@pytest.mark.parametrize("surface", SURFACES)
def test_a_long_list_keeps_the_chosen_item_and_its_whole_explanation_in_sight(surface):
    items = [Item(f"ITEM {number}") for number in range(30)]
    for number, item in enumerate(items):
        item.about = f"Number {number} has some sixty letters, to say what it is for."
    for cursor in (0, 14, 29):
        texts = texts_shown(Menu("LIST", items, cursor=cursor), surface)
        assert f"ITEM {cursor}" in texts and items[cursor].about.upper() in " ".join(texts)


@pytest.mark.parametrize("surface", SURFACES)
@pytest.mark.parametrize(("count", "about"), [(40, ""), (40, "Some sixty letters, which say what this item is for.")])
def test_long_notes_scroll_until_each_has_been_seen(surface, count, about):
    menu = Menu("NOTES", [Item("DONE", about=about)], notes=[(f"NOTE {number}", "1") for number in range(count)])
    moments = [texts_shown(menu, surface, ticks) for ticks in range(0, 2400, 135)]
    assert f"NOTE {count - 1}" not in moments[0] and all("DONE" in texts for texts in moments)
    assert {text for texts in moments for text in texts} >= {left for left, _ in menu.notes}


def test_text_wraps_at_spaces_and_breaks_only_a_word_that_is_too_long():
    canvas = Canvas(True, None)
    assert wrapped(canvas, "Clear 40 lines  as fast as you can", 62) == ["CLEAR 40 LINES AS", "FAST AS YOU CAN"]
    lines = wrapped(canvas, "m" * 30 + "." * 40, 62)
    assert "".join(lines) == "M" * 30 + "." * 40 and max(map(canvas.text_width, lines)) <= 62


def test_no_two_letters_look_alike():
    glyphs = font.glyphs()
    assert len({(width, rows) for _, width, rows in glyphs}) == len(glyphs) > 50
