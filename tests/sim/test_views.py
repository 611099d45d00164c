"""The terminal's pictures, with no terminal."""

from argparse import Namespace

import pyte
import pytest
from PIL import Image

from core.bot.player import Bot
from sim.terminal.window import Window
from sim.views.backdrop import Backdrop
from sim.views.bindings import DEFAULTS
from sim.views.cards import Box
from sim.views.colour_view import draw_screen
from sim.views.frame import Frame
from sim.views.oled_view import braille, draw_oled
from sim.views.painted_well import PaintedWell
from sim.views.plot import Plot, draw_plot
from sim.views.stills import oled_pixels, staged, terminal_text
from sim.views.style import TRUE_COLOUR, Style, detect
from tests.helpers import GAMES, Player, game_after


def frame_of(app, colours=TRUE_COLOUR, size=(80, 24), backdrop=None, effects=()):
    frame = Frame(*size, Style(colours, True))
    draw_screen(frame, app.screen, DEFAULTS, backdrop, effects)
    return frame


def emulated(*outputs, size=(80, 24)):
    screen = pyte.Screen(*size)
    pyte.Stream(screen).feed("".join(outputs))
    return [[screen.buffer[y][x] for x in range(size[0])] for y in range(size[1])]


@pytest.mark.parametrize(("rules", "mode"), GAMES)
def test_every_game_fits_80_by_24_with_its_keys(rules, mode):
    player = Player()
    game = player.start(rules, mode)
    text = terminal_text(player.app)
    assert all(word in text for word in ("SCORE", "LINES", "TIME", "pause", "turn", "┘")) and text.endswith("\n")
    assert ("NEXT" in text, "HOLD" in text, "RIVAL" in text) == (rules != "plain", game.rules.hold, "versus" in mode)
    assert terminal_text(player.app, unicode=False).isascii()


def test_a_large_window_has_a_larger_well_in_its_middle():
    floor = next(line for line in terminal_text(staged(game_after()), 160, 50).splitlines() if "└" in line)
    assert floor == " " * 59 + "└" + "─" * 40 + "┘"


@pytest.mark.parametrize("colours", [16, 256, TRUE_COLOUR])
def test_the_seven_pieces_have_seven_colours(colours):
    def colour(kind):
        return emulated(frame_of(staged(game_after(queue=kind)), colours).changes_since(None))[1][38].bg

    assert len({colour(kind) for kind in "IOTSZJL"} - {"default"}) == 7


def test_colours_follow_their_cells_through_a_clear():
    game = game_after("hard next", "###...####", queue="TI")
    cell = emulated(frame_of(staged(game)).changes_since(None))[20][38]
    assert cell.bg == "b040e8"


def test_writing_the_changes_gives_the_same_screen_as_writing_it_all():
    player = Player()
    player.start(mode="versus")
    last, written = None, []
    for pieces in range(1, 15):
        player.play_well(pieces)
        frame = frame_of(player.app)
        written.append(frame.changes_since(last))
        last = frame
    assert emulated(*written) == emulated(last.changes_since(None))
    assert last.changes_since(last) == "" and max(map(len, written[1:])) < len(written[0])


@pytest.mark.parametrize(
    ("environment", "encoding", "style"),
    [
        ({"TERM": "xterm-256color", "COLORTERM": "truecolor"}, "utf-8", Style(TRUE_COLOUR, True)),
        ({"TERM": "xterm-256color", "NO_COLOR": "1"}, "utf-8", Style(0, True)),
        ({"TERM": "tmux-256color", "NO_COLOR": ""}, "ascii", Style(256, False)),
        ({"TERM": "linux", "LC_ALL": "C"}, "utf-8", Style(16, False)),
    ],
)
def test_what_a_terminal_can_show(environment, encoding, style):
    assert detect(environment, encoding) == style


def test_a_backdrop_is_dimmed_and_only_behind_the_well(tmp_path):
    Image.new("RGB", (30, 20), (200, 100, 0)).save(tmp_path / "b.png")
    cells = emulated(frame_of(staged(game_after()), backdrop=Backdrop(tmp_path / "b.png")).changes_since(None))
    assert (cells[10][31].bg, cells[10][5].bg) == ("3c1e00", "12141e")


def test_braille_has_every_pixel():
    pixels = oled_pixels(staged(game_after("hard")), 0)
    bits = [[0, 3], [1, 4], [2, 5], [6, 7]]
    lines = braille(pixels)
    assert pixels == [[ord(lines[y // 4][x // 2]) >> bits[y % 4][x % 2] & 1 for x in range(128)] for y in range(64)]


@pytest.mark.parametrize(
    ("size", "rotation", "dots"), [((80, 24), 0, 1), ((80, 24), 90, 1), ((130, 34), 0, 0), ((80, 66), 90, 0)]
)
def test_the_oled_view_shows_every_lit_pixel_in_any_window(size, rotation, dots):
    pixels = oled_pixels(staged(game_after("hard")), rotation)
    frame = Frame(*size, Style(0, True))
    draw_oled(frame, pixels)
    text = frame.text()
    in_braille = sum((ord(letter) - 0x2800).bit_count() for letter in text if letter >= "\u2800")
    in_blocks = text.count("▀") + text.count("▄") + 2 * text.count("█")
    assert (in_blocks, in_braille)[dots] == sum(map(sum, pixels))


@pytest.mark.parametrize(
    ("rules", "mode", "size"),
    [("modern", "versus-hard", (120, 40)), ("wide", "endless", (80, 24)), ("modern", "practice", (80, 24))],
)
def test_a_frame_that_follows_another_is_the_same_as_a_fresh_one(rules, mode, size):
    player = Player()
    player.host.make_well = PaintedWell
    player.app.play(rules, mode, seed=4)
    play, style = player.screen, Style(TRUE_COLOUR, True)
    bot = Bot(play.game, pace=1, ambition=8)
    windows = [Window(player.app, Namespace(backdrop=None, view=None, rotation=None), DEFAULTS, {}) for _ in range(2)]
    shown = None
    for tick in range(420):
        if not play.countdown:
            bot.play()
        player.wait(1)
        if tick == 300:
            player.tap("UNDO HOLD")
        shown = windows[0].new_frame(size, style, "") or shown
        windows[1].forget()
        fresh = windows[1].new_frame(size, style, "") if tick % 11 == 0 else windows[1]._screen_state() and None
        assert not fresh or fresh.changes_since(shown) == "", tick
    assert play.game.lines


@pytest.mark.parametrize("games", [1, 5, 10_000])
def test_a_plot_has_the_worst_game_at_the_top_left_and_the_best_at_the_bottom_right(games):
    frame = Frame(30, 10, Style(0, True))
    draw_plot(frame, Box(0, 0, 30, 10), Plot(list(range(games, 0, -1)), games - 1, True, "0:40", "1:30"))
    lines = frame.text().splitlines()
    assert lines[7].startswith("0:40 │") and lines[9].endswith(str(games))
    assert lines[7].index("█") == (29 if games > 1 else 6) and (games == 1 or lines[0][:7].rstrip() != "1:30 │")
